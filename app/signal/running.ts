import { bisect } from '../annotation/timeline.ts';
import { rowCount, type Rows } from './rows.ts';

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
  return runningMeans({ data: Float32Array.from(values), width: 1 }, reach).data;
}

/** Each column's mean over the rows within `reach` of each row. */
export function runningMeans(rows: Rows, reach: number): Rows {
  const { data: values, width } = rows;
  const count = rowCount(rows);
  const data = new Float32Array(values.length);
  const sums = new Float64Array(width);
  for (let row = -reach, held = 0; row < count; row++) {
    if (row + reach < count) {
      held++;
      for (let column = 0, at = (row + reach) * width; column < width; column++) sums[column] += values[at++];
    }
    if (row > reach) {
      held--;
      for (let column = 0, at = (row - reach - 1) * width; column < width; column++) sums[column] -= values[at++];
    }
    if (row >= 0) for (let column = 0; column < width; column++) data[row * width + column] = sums[column] / held;
  }
  return { data, width };
}

/** Each column's least value (`sign` −1) or greatest (1) over the rows within `reach` of each row. */
export function runningExtremes({ data: values, width }: Rows, reach: number, sign: 1 | -1): Rows {
  const data = new Float32Array(values.length);
  for (let at = 0; at < data.length; at++) {
    let most = -Infinity;
    const last = Math.min(data.length - 1, at + reach * width);
    for (let other = Math.max(at % width, at - reach * width); other <= last; other += width) {
      most = Math.max(most, sign * values[other]);
    }
    data[at] = sign * most;
  }
  return { data, width };
}
