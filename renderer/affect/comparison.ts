import type { Contents } from '#app/annotation/contents.ts';
import type { Samples } from '#app/annotation/curve.ts';
import { aligned, PAD_RANGE, ratingsOf, type Rated } from '#app/annotation/ratings.ts';
import type { Axis, CurveTrack } from '#app/annotation/track.ts';
import {
  consensusOf,
  intervalAlpha,
  likenessOf,
  meanWithout,
  type Consensus,
  type Likeness,
} from '#app/scoring/curve-agreement.ts';
import { PALETTE } from '../labels/palette.ts';

export interface Compared extends Likeness {
  readonly track: CurveTrack;
  readonly isMachine: boolean;
  /** At every RATING_STEP, on the pad's scale. */
  readonly samples: Samples;
}

/** The curves of one axis. A person is compared with the mean of the others, and a machine with the mean of all. */
export interface Comparison extends Consensus {
  readonly curves: readonly Compared[];
  readonly people: number;
  readonly alpha: number | null;
}

const latest = new Map<Axis, { readonly inputs: readonly object[]; readonly made: Comparison }>();

/** It keeps its identity until one of its curves changes. */
export function compareCurves(contents: Contents, axis: Axis): Comparison {
  const { people, machines } = ratingsOf(contents, axis);
  const inputs = [...people, ...machines].flatMap(({ track, samples }) => [track, samples]);
  const known = latest.get(axis);
  if (known?.inputs.length === inputs.length && known.inputs.every((each, at) => each === inputs[at]))
    return known.made;
  const made = compare(people, machines);
  latest.set(axis, { inputs, made });
  return made;
}

function compare(people: readonly Rated[], machines: readonly Rated[]): Comparison {
  const all = [...people, ...machines];
  const series = aligned(all, PAD_RANGE);
  const consensus = consensusOf(series.slice(0, people.length));
  const curves = series.map((samples, at) => {
    const isMachine = at >= people.length;
    const likeness = likenessOf(samples, isMachine ? consensus.mean : meanWithout(consensus, samples));
    return { track: all[at].track, isMachine, samples, ...likeness };
  });
  return { ...consensus, curves, people: people.length, alpha: intervalAlpha(consensus) };
}

/** Whose curve it is: "Ana" of "valence-Ana". */
export function ownerOf({ name, curve, origin }: CurveTrack): string {
  const rest = curve.axis ? name.replace(curve.axis, '').replace(/^[\s_-]+|[\s_-]+$/g, '') : name;
  if (origin.by === 'analyser') return `Machine ${rest}`.trim();
  return rest || (origin.by === 'file' ? origin.file : origin.annotator);
}

/** One for both of an owner's curves. */
export function colourOf({ tracks }: Contents, track: CurveTrack): string {
  const owners = new Set(tracks.flatMap((each) => (each.curve?.axis ? ownerOf(each as CurveTrack) : [])));
  return PALETTE[Math.max(0, [...owners].indexOf(ownerOf(track))) % PALETTE.length].fill;
}
