import { selectForward, type Correlations } from './forward-selection.ts';
import { poolGaussians, type Gaussian } from './gaussian.ts';

/** Ridge penalties to choose among, as shares of a column's variance. The first is for examples too few to choose on. */
const PENALTIES = [0.3, 0.1, 1, 3];
/** Likewise, how many columns to keep. */
const COUNTS = [64, 4, 8, 16, 32, 128];
/** A value further out than this many deviations says no more than one that far, lest strange input give wild answers. */
const FURTHEST = 4;
/** A variance under this share of the mean square is rounding. */
const CONSTANT = 1e-10;

/** Linear in a few standardised columns. */
export interface Regression {
  readonly columns: readonly number[];
  readonly means: Float32Array;
  /** The inverses of the standard deviations. */
  readonly scales: Float32Array;
  readonly weights: Float32Array;
  readonly intercept: number;
}

export interface Setting {
  readonly penalty: number;
  readonly count: number;
}

export function predict({ columns, means, scales, weights, intercept }: Regression, row: Float32Array): number {
  let sum = intercept;
  for (let at = 0; at < columns.length; at++) {
    sum += weights[at] * Math.max(-FURTHEST, Math.min(FURTHEST, (row[columns[at]] - means[at]) * scales[at]));
  }
  return sum;
}

/** Ridge regression of the column `target` on a forward selection of the first `width`. It needs only the rows' sums. */
export function fitRegression(rows: Gaussian, width: number, target: number, { penalty, count }: Setting): Regression {
  const standard = standardise(rows, width, target);
  const selection = selectForward(standard, penalty, Math.min(count, width));
  return inOwnUnits(standard, selection.columns, selection.weights(count));
}

/** The setting with the least squared error on each part, when fitted to the others. Selection is redone each time. */
export function chooseSetting(parts: readonly Gaussian[], width: number, target: number): Setting {
  const settings = PENALTIES.flatMap((penalty) => COUNTS.map((count) => ({ penalty, count })));
  return settings[placeOfLeast(heldOutErrors(parts, width, target, PENALTIES, COUNTS))];
}

/** Of several columns on one scale, the one that is best foretold in the same way. */
export function chooseTarget(parts: readonly Gaussian[], width: number, targets: readonly number[]): number {
  return targets[
    placeOfLeast(targets.flatMap((target) => heldOutErrors(parts, width, target, [PENALTIES[0]], [COUNTS[0]])))
  ];
}

function placeOfLeast(errors: readonly number[]): number {
  return errors.indexOf(Math.min(...errors));
}

/** For each penalty, at each count. All are zero if there is only one part. */
function heldOutErrors(
  parts: readonly Gaussian[],
  width: number,
  target: number,
  penalties: readonly number[],
  counts: readonly number[],
): number[] {
  const errors = Array<number>(penalties.length * counts.length).fill(0);
  for (const held of parts.length > 1 ? parts : []) {
    const standard = standardise(parts.filter((part) => part !== held).reduce(poolGaussians), width, target);
    let at = 0;
    for (const penalty of penalties) {
      const { columns, weights } = selectForward(standard, penalty, Math.min(Math.max(...counts), width));
      for (const count of counts)
        errors[at++] += squaredError(inOwnUnits(standard, columns.slice(0, count), weights(count)), held, target);
    }
  }
  return errors;
}

interface Standard extends Correlations {
  readonly means: Float64Array;
  /** Zero for a column that never varies. */
  readonly scales: Float64Array;
  readonly target: number;
}

function productOf({ products }: Gaussian, one: number, other: number): number {
  const row = Math.max(one, other);
  return products[(row * (row + 1)) / 2 + Math.min(one, other)];
}

function standardise(rows: Gaussian, width: number, target: number): Standard {
  const means = rows.sums.map((sum) => sum / rows.count);
  const covariance = (one: number, other: number): number =>
    productOf(rows, one, other) / rows.count - means[one] * means[other];
  const scales = means.map((mean, column) => {
    const variance = covariance(column, column);
    return variance > CONSTANT * mean ** 2 ? variance ** -0.5 : 0;
  });
  const correlationsOf = (one: number): Float64Array => {
    const row = new Float64Array(width);
    for (let other = 0; other < width; other++) row[other] = covariance(one, other) * scales[one] * scales[other];
    return row;
  };
  const between = Array.from({ length: width }, (_, column) => correlationsOf(column));
  return { between, withTarget: correlationsOf(target), means, scales, target };
}

function inOwnUnits(
  { means, scales, target }: Standard,
  columns: readonly number[],
  weights: Float64Array,
): Regression {
  return {
    columns,
    means: Float32Array.from(columns, (column) => means[column]),
    scales: Float32Array.from(columns, (column) => scales[column]),
    weights: Float32Array.from(weights, (weight) => weight / scales[target]),
    intercept: means[target],
  };
}

/** Summed over rows, from their sums alone: the error is one more linear form in the columns. */
function squaredError(
  { columns, means, scales, weights, intercept }: Regression,
  rows: Gaussian,
  target: number,
): number {
  const terms = [...columns, target];
  const factors = [...columns.map((_, at) => weights[at] * scales[at]), -1];
  const constant = means.reduce((sum, mean, at) => sum - mean * factors[at], intercept);
  let error = rows.count * constant ** 2;
  for (let one = 0; one < terms.length; one++) {
    error += 2 * constant * factors[one] * rows.sums[terms[one]];
    for (let other = 0; other < terms.length; other++) {
      error += factors[one] * factors[other] * productOf(rows, terms[one], terms[other]);
    }
  }
  return error;
}
