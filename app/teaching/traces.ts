import type { Contents } from '../annotation/contents.ts';
import { ratedSpans, rounded, type Samples } from '../annotation/curve.ts';
import { aligned, RATING_STEP, ratingsOf } from '../annotation/ratings.ts';
import { equalParts, lengthOf } from '../annotation/time.ts';
import { AXES, type Axis, type Curve, type Range } from '../annotation/track.ts';
import { consensusOf } from '../scoring/curve-agreement.ts';
import type { Trace } from './subject.ts';

/** In microseconds. A long rating is cut into parts, so that one recording is enough to cross-validate on. */
const LONGEST_TRACE = 15e6;

/** The annotators' mean, wherever both axes are rated, on the scale of the first. A machine's values play no part. */
export function tracesIn(contents: Contents): Trace[] {
  const people = AXES.map((axis) => ratingsOf(contents, axis).people);
  if (people.some(({ length }) => length === 0)) return [];
  const means = people.map((lines) => consensusOf(aligned(lines, lines[0].range)).mean);
  const [valence, arousal] = AXES.map((axis, at) => curveOf(means[at], axis, people[at][0].range));
  const both = means[0].map((value, index) => value + means[1][index]);
  return ratedSpans(both, RATING_STEP)
    .flatMap((whole) => equalParts(whole, Math.ceil(lengthOf(whole) / LONGEST_TRACE)))
    .map((part) => ({ ...part, group: '', valence, arousal }));
}

/** A gap repeats the value before it. No trace reaches into one. */
function curveOf(mean: Samples, axis: Axis, range: Range): Curve {
  let last = range[0];
  const values = Array.from(mean, (value) => (last = Number.isNaN(value) ? last : rounded(value, range)));
  return { step: RATING_STEP, values, range, axis };
}
