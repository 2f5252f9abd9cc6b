import { rowCount, type Rows } from '../signal/rows.ts';
import { logSumExp, softmax } from './softmax.ts';

const ITERATIONS_PER_SPLIT = 6;
/** How far from a Gaussian's mean each of its halves has its own, in standard deviations. */
const SPLIT_OFFSET = 0.8;
/** No variance falls below this share of its column's, lest a component collapse onto a few rows. */
const VARIANCE_FLOOR = 0.02;
const TINY = 1e-6;
/** A component with less of a row than this is skipped. */
export const NEGLIGIBLE = 1e-3;

/** Gaussians with diagonal covariance. `means` and `scales` hold a row of `width` for each component. */
export interface Mixture {
  readonly width: number;
  readonly means: Float32Array;
  /** The inverses of the standard deviations. */
  readonly scales: Float32Array;
  /** The log of each component's weight times its density at its mean, less a constant. */
  readonly logPeaks: Float32Array;
}

/** What rows say of each component. Offsets and squares are from its mean, in its standard deviations. */
export interface MixtureSums {
  readonly counts: Float32Array;
  readonly offsets: Float32Array;
  readonly squares: Float32Array;
}

/**
 * Expectation-maximisation from one Gaussian, doubled until there are at least `components`. It needs no random start.
 * `leastVariances` is for rows too few or too alike to set their own floor.
 */
export function fitMixture(rows: Rows, components: number, leastVariances?: Float32Array): Mixture {
  const { width } = rows;
  const standard = {
    width,
    means: new Float32Array(width),
    scales: new Float32Array(width).fill(1),
    logPeaks: Float32Array.of(0),
  };
  let mixture = refit(standard, rows, leastVariances ?? new Float32Array(width).fill(TINY));
  const floors = leastVariances ?? mixture.scales.map((scale) => VARIANCE_FLOOR / scale ** 2);
  while (mixture.logPeaks.length < components) {
    mixture = split(mixture);
    for (let pass = 0; pass < ITERATIONS_PER_SPLIT; pass++) mixture = refit(mixture, rows, floors);
  }
  return mixture;
}

/** Writes to `shares` the probability that each component made the row. */
export function responsibilities(mixture: Mixture, rows: Rows, row: number, shares: Float64Array): void {
  scoreComponents(mixture, rows, row, shares);
  softmax(shares);
}

/** The log of the probability density at each row. */
export function logDensities(mixture: Mixture, rows: Rows): Float32Array {
  const { width, scales, logPeaks } = mixture;
  const logWeights = Float64Array.from(logPeaks);
  scales.forEach((scale, at) => (logWeights[Math.floor(at / width)] -= Math.log(scale)));
  const constant = logSumExp(logWeights) + (width * Math.log(2 * Math.PI)) / 2;
  const scores = new Float64Array(logPeaks.length);
  const densities = new Float32Array(rowCount(rows));
  for (let row = 0; row < densities.length; row++) {
    scoreComponents(mixture, rows, row, scores);
    densities[row] = logSumExp(scores) - constant;
  }
  return densities;
}

function scoreComponents(mixture: Mixture, { data }: Rows, row: number, scores: Float64Array): void {
  const { width, means, scales, logPeaks } = mixture;
  for (let component = 0, at = 0; component < scores.length; component++) {
    let distance = 0;
    for (let column = row * width, end = column + width; column < end; column++, at++) {
      const offset = (data[column] - means[at]) * scales[at];
      distance += offset * offset;
    }
    scores[component] = logPeaks[component] - distance / 2;
  }
}

export function mixtureSums(mixture: Mixture, rows: Rows): MixtureSums {
  const { width, means, scales, logPeaks } = mixture;
  const counts = new Float32Array(logPeaks.length);
  const offsets = new Float32Array(means.length);
  const squares = new Float32Array(means.length);
  const shares = new Float64Array(logPeaks.length);
  for (let row = 0, count = rowCount(rows); row < count; row++) {
    responsibilities(mixture, rows, row, shares);
    for (let component = 0; component < shares.length; component++) {
      const share = shares[component];
      if (share < NEGLIGIBLE) continue;
      counts[component] += share;
      for (let column = 0, at = component * width; column < width; column++, at++) {
        const offset = (rows.data[row * width + column] - means[at]) * scales[at];
        offsets[at] += share * offset;
        squares[at] += share * offset * offset;
      }
    }
  }
  return { counts, offsets, squares };
}

function refit(mixture: Mixture, rows: Rows, floors: Float32Array): Mixture {
  const { width } = mixture;
  const { counts, offsets, squares } = mixtureSums(mixture, rows);
  const means = mixture.means.slice();
  const scales = mixture.scales.slice();
  const logPeaks = counts.map((count) => Math.log(count + TINY));
  for (let at = 0; at < means.length; at++) {
    const component = Math.floor(at / width);
    const count = counts[component] + TINY;
    const shift = offsets[at] / count;
    means[at] += shift / scales[at];
    scales[at] = Math.max(floors[at % width], (squares[at] / count - shift ** 2) / scales[at] ** 2) ** -0.5;
    logPeaks[component] += Math.log(scales[at]);
  }
  return { width, means, scales, logPeaks };
}

function split({ width, means, scales, logPeaks }: Mixture): Mixture {
  const moved = (sign: number): Float32Array => means.map((mean, at) => mean + (sign * SPLIT_OFFSET) / scales[at]);
  return {
    width,
    means: Float32Array.of(...moved(-1), ...moved(1)),
    scales: Float32Array.of(...scales, ...scales),
    logPeaks: Float32Array.of(...logPeaks, ...logPeaks),
  };
}
