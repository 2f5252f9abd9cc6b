import type { Id } from './id.ts';
import { span, type Span } from './time.ts';
import type { Curve, Range } from './track.ts';

/** Values in a piece: five seconds of a rating. */
export const PIECE_LENGTH = 50;
/** Values in a curve: more than a day at a hundred a second. */
export const MOST_VALUES = 10_000_000;

/**
 * What a person has said of a short part of a curve. It lies over the curve's own values, which are a machine's. An
 * edit journals only the pieces that it touches, so it costs the same in a recording of any length.
 */
export interface Piece {
  readonly id: Id;
  readonly trackId: Id;
  /** The index in the curve of its first value: a multiple of PIECE_LENGTH. */
  readonly first: number;
  /** PIECE_LENGTH of them, null where nothing was said. */
  readonly values: readonly (number | null)[];
}

export type Patch = Pick<Piece, 'first' | 'values'>;

/** A value for each step from time zero, and NaN where there is none. */
export type Samples = Float64Array;

export function rangeOf({ range = [0, 1] }: Curve): Range {
  return range;
}

/** The same place on another scale. */
export function rescaled(value: number, from: Range, to: Range): number {
  if (from[0] === to[0] && from[1] === to[1]) return value;
  return to[0] + ((value - from[0]) / (from[1] - from[0])) * (to[1] - to[0]);
}

/** Lays patches over `under`, and ends at the last value. */
export function samplesOf(patches: Iterable<Patch>, under: readonly number[] = []): Samples {
  const all = [...patches];
  const length = all.reduce(
    (most, { first, values }) => Math.max(most, first + values.findLastIndex((value) => value !== null) + 1),
    under.length,
  );
  const samples = new Float64Array(length).fill(NaN);
  samples.set(under);
  for (const { first, values } of all) {
    for (let at = 0; at < values.length; at++) if (values[at] !== null) samples[first + at] = values[at]!;
  }
  return samples;
}

/** The pieces that hold these values, in order. Time that has none takes no piece. */
export function patchesOf(values: Iterable<readonly [index: number, value: number]>): Patch[] {
  const pieces = new Map<number, (number | null)[]>();
  for (const [index, value] of values) {
    const first = firstOfPiece(index);
    if (!pieces.has(first)) pieces.set(first, blankPiece());
    pieces.get(first)![index - first] = value;
  }
  return Array.from(pieces, ([first, own]) => ({ first, values: own })).sort((one, other) => one.first - other.first);
}

export function firstOfPiece(index: number): number {
  return index - (index % PIECE_LENGTH);
}

export function blankPiece(): (number | null)[] {
  return Array<number | null>(PIECE_LENGTH).fill(null);
}

/** The half-open ranges of indexes that have values. */
export function ratedRuns(samples: Samples): [from: number, to: number][] {
  const runs: [number, number][] = [];
  for (let index = 0; index < samples.length; index++) {
    if (Number.isNaN(samples[index])) continue;
    const last = runs.at(-1);
    if (last?.[1] === index) last[1]++;
    else runs.push([index, index + 1]);
  }
  return runs;
}

/** Each value holds for its step. */
export function ratedSpans(samples: Samples, step: number): Span[] {
  return ratedRuns(samples).map(([from, to]) => span(from * step, to * step));
}

/** At a fractional index: in a straight line to the next value, or level where that is missing. NaN in a gap. */
export function valueAt(samples: ArrayLike<number>, place: number): number {
  const index = Math.floor(place);
  if (index >= samples.length) return NaN;
  const [here, next] = [samples[index], samples[index + 1] ?? NaN];
  return Number.isNaN(next) ? here : here + (next - here) * (place - index);
}

/** Five digits of the scale, which is finer than a hand or a model, and keeps rows and files short. */
export function rounded(value: number, [low, high]: Range): number {
  return Number(value.toFixed(Math.min(20, Math.max(0, 4 - Math.floor(Math.log10(high - low)))))) + 0;
}
