export function dot(first: Float32Array, second: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < first.length; index++) sum += first[index] * second[index];
  return sum;
}

/** Adds `weight` times `vector` to `total`. */
export function addScaled(total: Float32Array, vector: Float32Array, weight: number): void {
  for (let index = 0; index < total.length; index++) total[index] += weight * vector[index];
}

/** A copy of length one. The zero vector stays zero. */
export function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

export interface WeightedVector {
  /** Of unit length. */
  readonly vector: Float32Array;
  /** How much evidence it stands for. Above zero. */
  readonly weight: number;
}

/** The direction of the weighted mean of at least one vector. */
export function centroid(items: readonly WeightedVector[]): Float32Array {
  const total = new Float32Array(items[0].vector.length);
  for (const { vector, weight } of items) addScaled(total, vector, weight);
  return unit(total);
}

/** Zero if there are none. */
export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
}
