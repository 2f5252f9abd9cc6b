import { centroid, dot, type WeightedVector } from '../learning/vectors.ts';
import { weightOf } from '../learning/spherical-means.ts';

/** Seconds at which a segment is worth half as much as a very long one. */
const HALF_WEIGHT = 2;
/** Nothing is taken to be steadier than this, so that identical vectors do not make every other seem a stranger. */
const LEAST_NOISE = 0.02;
const MOST_NOISE = 4;

export function weightFor(seconds: number): number {
  return Math.max(0.01, seconds / (seconds + HALF_WEIGHT));
}

/** Several segments as one. */
export function pooled(items: readonly WeightedVector[]): WeightedVector {
  return items.length === 1 ? items[0] : { vector: centroid(items), weight: weightOf(items) };
}

/** Compares embeddings on a scale that means the same for every engine. */
export class Likeness {
  /** The variance of a segment of unit weight about its person, over the variance between people. */
  readonly #noise: number;

  /** Measures the noise in clusters that are mostly one person each. */
  constructor(clusters: readonly (readonly WeightedVector[])[]) {
    const noises = clusters
      .flatMap((members) => members.slice(1).map((member, index) => [member, members[index]]))
      .map(
        ([one, other]) =>
          (1 / Math.max(0.01, dot(one.vector, other.vector)) - 1) * Math.sqrt(one.weight * other.weight),
      )
      .sort((first, second) => first - second);
    this.#noise = Math.min(MOST_NOISE, Math.max(LEAST_NOISE, noises[noises.length >> 1] ?? 0.3));
  }

  /** The cosine to expect if the two are one person. */
  clarity(one: Pick<WeightedVector, 'weight'>, other: Pick<WeightedVector, 'weight'>): number {
    return 1 / Math.sqrt((1 + this.#noise / one.weight) * (1 + this.#noise / other.weight));
  }

  /** The cosine that they would have without noise: near 1 for one person, and near 0 for strangers. */
  of(one: WeightedVector, other: WeightedVector): number {
    return dot(one.vector, other.vector) / this.clarity(one, other);
  }
}
