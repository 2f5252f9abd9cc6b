import type { Id } from '../../annotation/id.ts';
import type { Rows } from '../../signal/rows.ts';
import type { Finding, FoundTrack } from '../findings.ts';
import { LipEvidence } from '../lips/lip-evidence.ts';
import { speakingTrack } from '../lips/speaking.ts';
import { takesOf } from '../lips/takes.ts';
import { findPeople } from './find-people.ts';
import { repairFaces, repairVoices } from './repair.ts';
import { trustIn } from './trust.ts';

/** A track as it stands in the project. */
export interface StoredIndex {
  readonly trackId: Id;
  /** By time. */
  readonly segments: readonly Finding[];
  readonly signal?: Rows;
  /** What a repair of it is saved as, or null if a person has touched it. */
  readonly replaces: Pick<FoundTrack, 'name' | 'role' | 'origin'> | null;
}

export type StoredIndexes = Readonly<Record<'voices' | 'faces' | 'costumes', StoredIndex | null>>;

/** Gives any repaired tracks, then `speaking` if there are lips to read, then `people`. */
export function joinIndexes({ voices: heard, faces: seen, costumes: worn }: StoredIndexes): FoundTrack[] {
  let [voices, faces] = [heard?.segments ?? [], seen?.segments ?? []];
  const costumes = worn?.segments ?? [];
  if (!heard?.signal || !seen?.signal) return [findPeople({ voices, faces, costumes })];

  const readLips = (): LipEvidence => new LipEvidence(takesOf(voices, heard.signal!, faces, seen.signal!), faces);
  let lips = readLips();
  const repairs: FoundTrack[] = [];
  // Only an untouched voices track has its embeddings.
  if (lips.isInSync && heard.replaces && voices.every(({ embedding }) => embedding)) {
    const { engine, settings } = heard.replaces.origin;
    const joined = seen.replaces ? repairFaces(voices, faces, lips, trustIn(engine)) : faces;
    if (labelsIn(joined) < labelsIn(faces)) {
      repairs.push(repaired(seen, (faces = joined)));
      lips = readLips();
    }
    // A second repair would count the same lips twice.
    const regrouped = settings.repaired ? voices : repairVoices(voices, faces, lips, trustIn(engine));
    const keepsCount = settings.speakers === undefined || labelsIn(regrouped) === labelsIn(voices);
    if (keepsCount && differ(regrouped, voices)) {
      repairs.push(repaired(heard, (voices = regrouped)));
      lips = readLips();
    }
  }
  const people = findPeople({ voices, faces, costumes }, lips);
  return [...repairs, speakingTrack(voices, faces, lips, people.cast!.links), people];
}

function repaired({ replaces, signal }: StoredIndex, segments: readonly Finding[]): FoundTrack {
  const { origin } = replaces!;
  return { ...replaces!, origin: { ...origin, settings: { ...origin.settings, repaired: true } }, segments, signal };
}

function labelsIn(segments: readonly Finding[]): number {
  return new Set(segments.map(({ label }) => label)).size;
}

/** In how they are grouped, whatever the groups are called. */
function differ(first: readonly Finding[], second: readonly Finding[]): boolean {
  const grouping = (segments: readonly Finding[]): string => {
    const labels = [...new Set(segments.map(({ label }) => label))];
    return segments.map(({ label }) => labels.indexOf(label)).join();
  };
  return grouping(first) !== grouping(second);
}
