import type { Rows } from '../signal/rows.ts';
import { symmetricEigen } from './eigen.ts';
import { addScaled, dot } from './vectors.ts';

/** Directions with less than this share of the examples' squared lengths are rounding error. */
const NEGLIGIBLE = 1e-6;

/**
 * Within-class covariance normalisation: the product of two vectors becomes xᵀ(γS + (1 − γ)I)⁻¹y, times 1 − γ, so
 * that directions in which examples of one class differ count for less. S is their covariance, scaled so that its
 * eigenvalues above zero average one. It works from the Gram matrix, since a supervector has far more numbers than
 * there are examples.
 *
 * @param gamma From 0, which changes nothing, to 1, which removes those directions.
 */
export function fitWccn(gram: Rows, classes: readonly number[], gamma: number): Wccn {
  const { width } = gram;
  const rows = classes.map((_, row) => gram.data.subarray(row * width, (row + 1) * width));
  const halfCentred = rows.map((row) => lessClassMeans(row, classes));
  const scatter = classes.flatMap((_, column) => [
    ...lessClassMeans(
      Float32Array.from(halfCentred, (row) => row[column]),
      classes,
    ),
  ]);
  const least = NEGLIGIBLE * rows.reduce((sum, row, at) => sum + row[at], 0);
  const pairs = gamma > 0 ? symmetricEigen(scatter).filter(({ value }) => value > least) : [];
  const meanValue = pairs.reduce((sum, { value }) => sum + value, 0) / pairs.length;
  const directions = pairs.map(({ value, vector }) => {
    const variance = (gamma * value) / meanValue;
    const removed = variance / (variance + 1 - gamma);
    const recipe = lessClassMeans(
      Float32Array.from(vector, (share) => share * Math.sqrt(removed / value)),
      classes,
    );
    return { recipe, products: Float32Array.from(rows, (row) => dot(row, recipe)) };
  });
  return { directions };
}

export interface Wccn {
  /** Each is a sum of the examples by `recipe`, with `products` as its products with them. */
  readonly directions: readonly { readonly recipe: Float32Array; readonly products: Float32Array }[];
}

/** From a vector's products with the examples, their normalised values. */
export function normaliseRow({ directions }: Wccn, row: Float32Array): Float32Array {
  const normalised = row.slice();
  for (const { recipe, products } of directions) addScaled(normalised, products, -dot(row, recipe));
  return normalised;
}

export function normaliseGram(wccn: Wccn, { data, width }: Rows): Rows {
  const normalised = new Float32Array(data.length);
  for (let at = 0; at < data.length; at += width) normalised.set(normaliseRow(wccn, data.subarray(at, at + width)), at);
  return { data: normalised, width };
}

/** Weights that give on plain products what these give on normalised ones, so that a classifier needs no `Wccn`. */
export function plainWeights({ directions }: Wccn, weights: Float32Array): Float32Array {
  const plain = weights.slice();
  for (const { recipe, products } of directions) addScaled(plain, recipe, -dot(weights, products));
  return plain;
}

function lessClassMeans(values: Float32Array, classes: readonly number[]): Float32Array {
  const sums: number[] = [];
  const counts: number[] = [];
  classes.forEach((kind, at) => {
    sums[kind] = (sums[kind] ?? 0) + values[at];
    counts[kind] = (counts[kind] ?? 0) + 1;
  });
  return values.map((value, at) => value - sums[classes[at]] / counts[classes[at]]);
}
