import { bisect } from '../annotation/timeline.ts';

/** For each value, the quantile of those within `reach` of it. The ends are repeated. */
export function runningQuantile(values: ArrayLike<number>, reach: number, share: number): Float32Array {
  const result = new Float32Array(values.length);
  const last = values.length - 1;
  const valueAt = (index: number): number => values[Math.max(0, Math.min(last, index))];
  const sorted = Float64Array.from({ length: 2 * reach + 1 }, (_, offset) => valueAt(offset - reach)).sort();
  const rank = Math.round(share * 2 * reach);
  let leaving = 0;
  const holdsLeaving = (place: number): boolean => sorted[place] >= leaving;
  for (let index = 0; index <= last; index++) {
    result[index] = sorted[rank];
    leaving = valueAt(index - reach);
    const entering = valueAt(index + reach + 1);
    let place = bisect(sorted.length, holdsLeaving);
    for (; place > 0 && sorted[place - 1] > entering; place--) sorted[place] = sorted[place - 1];
    for (; place < 2 * reach && sorted[place + 1] < entering; place++) sorted[place] = sorted[place + 1];
    sorted[place] = entering;
  }
  return result;
}

/** For each value, the mean of those within `reach` of it. */
export function runningMean(values: ArrayLike<number>, reach: number): Float32Array {
  const sums = new Float64Array(values.length + 1);
  for (let index = 0; index < values.length; index++) sums[index + 1] = sums[index] + values[index];
  return new Float32Array(values.length).map((_, index) => {
    const [from, to] = [Math.max(0, index - reach), Math.min(values.length, index + reach + 1)];
    return (sums[to] - sums[from]) / (to - from);
  });
}
