import type { Rows } from '../signal/rows.ts';

/** Added to each variance, so that a few or identical rows still have a volume. */
const VARIANCE_FLOOR = 1e-2;

/** A Gaussian with full covariance, as the sums that it is estimated from. Pooling two is adding them. */
export interface Gaussian {
  readonly count: number;
  readonly sums: Float64Array;
  /** Sums of products: the lower triangle, row by row. */
  readonly products: Float64Array;
}

export function fitGaussian({ data, width }: Rows): Gaussian {
  const sums = new Float64Array(width);
  const products = new Float64Array((width * (width + 1)) / 2);
  for (let start = 0; start < data.length; start += width) {
    for (let row = 0, at = 0; row < width; row++) {
      const value = data[start + row];
      sums[row] += value;
      for (let column = 0; column <= row; column++) products[at++] += value * data[start + column];
    }
  }
  return { count: data.length / width, sums, products };
}

export function poolGaussians(first: Gaussian, second: Gaussian): Gaussian {
  const sums = first.sums.slice();
  const products = first.products.slice();
  for (let at = 0; at < sums.length; at++) sums[at] += second.sums[at];
  for (let at = 0; at < products.length; at++) products[at] += second.products[at];
  return { count: first.count + second.count, sums, products };
}

const knownMisfits = new WeakMap<Gaussian, number>();

/** The log of the generalised likelihood ratio: how much better two Gaussians explain their rows than one does. */
export function likelihoodRatio(first: Gaussian, second: Gaussian): number {
  for (const each of [first, second]) if (!knownMisfits.has(each)) knownMisfits.set(each, misfit(each));
  return misfit(poolGaussians(first, second)) - knownMisfits.get(first)! - knownMisfits.get(second)!;
}

/** What the Bayesian information criterion asks of that ratio before a second Gaussian is worth its parameters. */
function bicPenalty({ sums, products }: Gaussian, count: number): number {
  return ((sums.length + products.length) * Math.log(count)) / 2;
}

/** The likelihood ratio over BIC's penalty: above one, by the book, the two are different. */
export function bicRatio(first: Gaussian, second: Gaussian): number {
  return likelihoodRatio(first, second) / bicPenalty(first, first.count + second.count);
}

/** The negative log likelihood of a Gaussian's own rows, less a constant for each: count × log det / 2, by Cholesky. */
function misfit({ count, sums, products }: Gaussian): number {
  const factor = products.slice();
  let logRoot = 0;
  for (let row = 0, rowStart = 0; row < sums.length; rowStart += ++row) {
    for (let column = 0, columnStart = 0; column <= row; columnStart += ++column) {
      let rest = (products[rowStart + column] - (sums[row] * sums[column]) / count) / count;
      for (let inner = 0; inner < column; inner++) rest -= factor[rowStart + inner] * factor[columnStart + inner];
      factor[rowStart + column] = column < row ? rest / factor[columnStart + column] : Math.sqrt(rest + VARIANCE_FLOOR);
    }
    logRoot += Math.log(factor[rowStart + row]);
  }
  return count * logRoot;
}
