import { softmax } from './softmax.ts';

/** Scores one apart are never taken for more than e to this power against one. */
const GREATEST_SHARPNESS = 50;
const BISECTIONS = 30;

/**
 * The factor that makes the softmax of a classifier's scores the likeliest account of the true classes: temperature
 * scaling. The scores must be of examples that the classifier did not learn from. As in Platt's scaling, the truth is
 * doubted by one example's worth, so that a few right answers do not give certainty.
 */
export function fitSharpness(scores: readonly ArrayLike<number>[], classes: readonly number[]): number {
  const doubt = 1 / (scores.length + 1);
  const slope = (sharpness: number): number =>
    scores.reduce<number>((total, each, example) => {
      const chances = chancesOf(each, sharpness);
      const aim = (kind: number): number => doubt / each.length + (kind === classes[example] ? 1 - doubt : 0);
      return total + chances.reduce((sum, chance, kind) => sum + (aim(kind) - chance) * each[kind], 0);
    }, 0);
  let [low, high] = [0, GREATEST_SHARPNESS];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (low + high) / 2;
    if (slope(middle) > 0) low = middle;
    else high = middle;
  }
  return high;
}

export function chancesOf(scores: ArrayLike<number>, sharpness: number): Float64Array {
  return softmax(Float64Array.from(scores, (score) => score * sharpness));
}
