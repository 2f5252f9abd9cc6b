import { rowCount, type Rows } from '../signal/rows.ts';

/** A column that varies less than this is constant but for rounding. */
const LEAST_DEVIATION = 1e-4;

/** For each column, its mean and the inverse of its standard deviation, or zero if it is constant. */
export interface Standard {
  readonly means: Float32Array;
  readonly scales: Float32Array;
}

export function fitStandard(rows: Rows): Standard {
  const { data, width } = rows;
  const count = rowCount(rows);
  const sums = new Float64Array(width);
  const squares = new Float64Array(width);
  for (let at = 0; at < data.length;) {
    for (let column = 0; column < width; column++, at++) {
      sums[column] += data[at];
      squares[column] += data[at] ** 2;
    }
  }
  const deviations = squares.map((square, column) => Math.sqrt(square / count - (sums[column] / count) ** 2));
  return {
    means: Float32Array.from(sums, (sum) => sum / count),
    scales: Float32Array.from(deviations, (deviation) => (deviation > LEAST_DEVIATION ? 1 / deviation : 0)),
  };
}

/** A copy in standard deviations from the mean, none further than `limit`. */
export function standardise({ means, scales }: Standard, rows: Rows, limit = Infinity): Rows {
  const { data: values, width } = rows;
  const data = new Float32Array(values.length);
  for (let at = 0; at < data.length;) {
    for (let column = 0; column < width; column++, at++) {
      data[at] = Math.max(-limit, Math.min(limit, (values[at] - means[column]) * scales[column]));
    }
  }
  return { data, width };
}
