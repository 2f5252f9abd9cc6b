import { addScaled } from '../../learning/vectors.ts';
import type { Rows } from '../../signal/rows.ts';
import { audibleIn, type HeardSteps } from './description.ts';

/** What the networks' mean log posterior counts for, beside the rescorer's score. */
const VOTE_WEIGHT = 0.2;

/** Each kind's score for a stretch, from the rescorer's and from the networks' votes at each step. */
export function jointScores(rescored: Float64Array, { data, width }: Rows, stretch: HeardSteps): Float32Array {
  const scores = Float32Array.from(rescored);
  const steps = audibleIn(stretch);
  for (const step of steps)
    addScaled(scores, data.subarray(step * width, (step + 1) * width), VOTE_WEIGHT / steps.length);
  return scores;
}

/** The place of the greatest. */
export function bestOf(scores: Float32Array): number {
  return scores.indexOf(Math.max(...scores));
}
