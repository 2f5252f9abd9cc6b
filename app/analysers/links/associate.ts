import type { Labelled } from '../../annotation/segment.ts';
import type { FoundLink } from '../findings.ts';
import type { LipEvidence } from '../lips/lip-evidence.ts';
import { fuse, type Operator, rowMaxima } from './fusion.ts';
import type { Matrix } from './intersection.ts';
import { pairByLips } from './lip-pairing.ts';
import { mergeLeftovers } from './merging.ts';
import { type Pair, pairOff } from './pairing.ts';
import { ScreenTime } from './screen-time.ts';

export interface Association {
  /** Labels in order of first appearance. They name the rows and the columns of `fusion`. */
  readonly voices: readonly string[];
  readonly faces: readonly string[];
  readonly fusion: Matrix;
  readonly links: readonly FoundLink[];
}

export interface AssociationOptions {
  readonly operator?: Operator;
  /** Decide as published: each voice goes to the greatest value in its row of `fusion`. */
  readonly rowMaximum?: boolean;
  /** Read from these very segments. */
  readonly lips?: LipEvidence;
}

/** Says which voice goes with which face, from when each is heard and seen, and from the lips where they were read. */
export function associate(
  heard: readonly Labelled[],
  seen: readonly Labelled[],
  { operator = 'product', rowMaximum = false, lips }: AssociationOptions = {},
): Association {
  const time = new ScreenTime(heard, seen);
  const fusion = fuse(time.shared, operator);
  const ours = (): Pair[] => (lips ? pairByLips(time, heard, seen, lips) : mergeLeftovers(time, pairOff(time)));
  const pairs = rowMaximum ? publishedPairs(fusion) : ours();
  const [voices, faces] = [time.voices.labels, time.faces.labels];
  const links = pairs.map(({ voice, face, confidence }) => ({ voice: voices[voice], face: faces[face], confidence }));
  return { voices, faces, fusion, links };
}

function publishedPairs(fusion: Matrix): Pair[] {
  return rowMaxima(fusion).flatMap((face, voice) => (face < 0 ? [] : { voice, face, confidence: fusion[voice][face] }));
}
