import { rowCount, type Rows } from '../signal/rows.ts';
import { symmetricEigen } from './eigen.ts';
import { fitGaussian } from './gaussian.ts';

/** A linear map: subtract `mean`, then take the product with each row of `axes`. */
export interface Projection {
  readonly mean: Float32Array;
  readonly axes: Rows;
}

export interface PrincipalComponents extends Projection {
  /** Along each axis, the greatest first. */
  readonly variances: Float32Array;
}

/** The unit axes along which at least one row varies most. Time grows as the cube of the rows' width. */
export function fitPca(rows: Rows, dimensions: number): PrincipalComponents {
  const { width } = rows;
  const { count, sums, products } = fitGaussian(rows);
  const covariance = new Float64Array(width * width);
  for (let row = 0, at = 0; row < width; row++) {
    for (let column = 0; column <= row; column++, at++) {
      const value = (products[at] - (sums[row] * sums[column]) / count) / count;
      covariance[row * width + column] = covariance[column * width + row] = value;
    }
  }
  const kept = symmetricEigen(covariance).slice(0, dimensions);
  return {
    mean: Float32Array.from(sums, (sum) => sum / count),
    axes: { data: Float32Array.from(kept.flatMap(({ vector }) => [...vector])), width },
    variances: Float32Array.from(kept, ({ value }) => Math.max(0, value)),
  };
}

export function project({ mean, axes }: Projection, rows: Rows): Rows {
  const [count, width] = [rowCount(rows), rowCount(axes)];
  const data = new Float32Array(count * width);
  const centred = new Float32Array(mean.length);
  const weights = axes.data;
  for (let row = 0; row < count; row++) {
    for (let column = 0; column < mean.length; column++) {
      centred[column] = rows.data[row * mean.length + column] - mean[column];
    }
    for (let axis = 0, at = 0; axis < width; axis++) {
      let sum = 0;
      for (let column = 0; column < centred.length; column++) sum += centred[column] * weights[at++];
      data[row * width + axis] = sum;
    }
  }
  return { data, width };
}
