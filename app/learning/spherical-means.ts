import { centroid, dot, type WeightedVector } from './vectors.ts';

const ROUNDS = 5;

/** The index of the centre with the greatest cosine. */
export function nearest(vector: Float32Array, centres: readonly Float32Array[]): number {
  const cosines = centres.map((centre) => dot(vector, centre));
  return cosines.indexOf(Math.max(...cosines));
}

/** Spherical k-means: the items round each seed, which may be none. */
export function gatherRound<Item extends WeightedVector>(
  items: readonly Item[],
  seeds: readonly Float32Array[],
): Item[][] {
  let [centres, places] = [seeds, [] as number[]];
  let parts: Item[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const next = items.map(({ vector }) => nearest(vector, centres));
    if (round > 0 && next.every((place, index) => place === places[index])) break;
    places = next;
    parts = seeds.map((_, part) => items.filter((_item, index) => places[index] === part));
    centres = parts.map((part, index) => (part.length > 0 ? centroid(part) : seeds[index]));
  }
  return parts;
}

/** Two parts, the heavier first, begun from the two sides of the main axis of variation. Null if all are alike. */
export function halve<Item extends WeightedVector>(items: readonly Item[]): [Item[], Item[]] | null {
  if (items.length < 2) return null;
  const centre = centroid(items);
  const oddness = items.map(({ vector, weight }) => weight * (1 - dot(vector, centre)));
  const oddest = items[oddness.indexOf(oddness.reduce((most, each) => Math.max(most, each)))];
  let axis: Float32Array = oddest.vector.map((value, index) => value - centre[index]);
  for (let round = 0; round < 2; round++) {
    const along = items.map(({ vector }) => dot(vector, axis));
    const middle = items.reduce((sum, { weight }, index) => sum + weight * along[index], 0) / weightOf(items);
    axis = centroid(items.map(({ vector, weight }, index) => ({ vector, weight: weight * (along[index] - middle) })));
  }
  const sides = [1, -1].map((sign) => centre.map((value, index) => value + sign * axis[index]));
  const level = dot(centre, axis);
  const begun = Map.groupBy(items, ({ vector }) => dot(vector, axis) > level);
  const seeds = begun.size === 2 ? [...begun.values()].map(centroid) : sides;
  const [first, second] = gatherRound(items, seeds).sort((one, other) => weightOf(other) - weightOf(one));
  return second.length > 0 ? [first, second] : null;
}

export function weightOf(items: readonly WeightedVector[]): number {
  return items.reduce((sum, { weight }) => sum + weight, 0);
}
