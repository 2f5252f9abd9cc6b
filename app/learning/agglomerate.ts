import { dot, type WeightedVector } from './vectors.ts';

/** Merging ends when the best similarity is below `threshold`, or when `count` clusters are left. */
export type Stop = { readonly threshold: number } | { readonly count: number };

/** Two items, by index. */
export type Pair = readonly [number, number];

interface Cluster {
  /** One of its items, which stands for it. */
  readonly item: number;
  /** The dot product of two clusters' means is their average cosine, so no table of pairs is needed. */
  readonly mean: Float32Array;
  weight: number;
  readonly barred: Set<Cluster>;
}

interface Merge {
  readonly pair: Pair;
  readonly similarity: number;
}

/**
 * Average-linkage clustering by cosine, in linear memory and quadratic time. Gives each item's cluster, numbered from 0
 * in order of first appearance. A `cannotLink` pair never shares a cluster, even if more than `count` are left.
 */
export function agglomerate(items: readonly WeightedVector[], stop: Stop, cannotLink: Iterable<Pair> = []): number[] {
  const clusters = items.map(({ vector, weight }, item): Cluster => {
    return { item, mean: vector.slice(), weight, barred: new Set() };
  });
  for (const [first, second] of cannotLink) {
    clusters[first].barred.add(clusters[second]);
    clusters[second].barred.add(clusters[first]);
  }
  if ('threshold' in stop) return partition(items.length, mergesAbove(stop.threshold, new Set(clusters)));
  const merges = mergesAbove(-Infinity, new Set(clusters)).sort(
    (first, second) => second.similarity - first.similarity,
  );
  return partition(items.length, merges.slice(0, Math.max(0, items.length - stop.count)));
}

/** Follows chains of nearest neighbours to a mutual pair, which greedy merging would also join sooner or later. */
function mergesAbove(threshold: number, open: Set<Cluster>): Merge[] {
  const merges: Merge[] = [];
  const chain: Cluster[] = [];
  while (open.size > 1) {
    if (chain.length === 0) chain.push(open.values().next().value!);
    const tip = chain.pop()!;
    const previous = chain.at(-1);
    const { nearest, similarity } = nearestTo(tip, open, previous);
    if (!nearest || similarity < threshold) {
      open.delete(tip);
    } else if (chain.includes(nearest)) {
      chain.length = chain.indexOf(nearest);
      merges.push({ pair: [nearest.item, tip.item], similarity });
      absorb(nearest, tip);
      open.delete(tip);
    } else {
      chain.push(tip, nearest);
    }
  }
  return merges;
}

/** A tie goes to `preferred`, so that a chain cannot run in a circle. */
function nearestTo(
  cluster: Cluster,
  open: ReadonlySet<Cluster>,
  preferred: Cluster | undefined,
): { nearest: Cluster | undefined; similarity: number } {
  let nearest: Cluster | undefined;
  let best = -Infinity;
  for (const other of open) {
    if (other === cluster || cluster.barred.has(other)) continue;
    const similarity = dot(cluster.mean, other.mean);
    if (similarity > best || (similarity === best && other === preferred)) {
      nearest = other;
      best = similarity;
    }
  }
  return { nearest, similarity: best };
}

function absorb(kept: Cluster, gone: Cluster): void {
  kept.weight += gone.weight;
  const share = gone.weight / kept.weight;
  for (let index = 0; index < kept.mean.length; index++) {
    kept.mean[index] += share * (gone.mean[index] - kept.mean[index]);
  }
  for (const other of gone.barred) {
    other.barred.delete(gone);
    other.barred.add(kept);
    kept.barred.add(other);
  }
}

function partition(count: number, merges: readonly Merge[]): number[] {
  const parents = Array.from({ length: count }, (_, item) => item);
  const rootOf = (item: number): number => {
    while (parents[item] !== item) {
      parents[item] = parents[parents[item]];
      item = parents[item];
    }
    return item;
  };
  for (const { pair } of merges) parents[rootOf(pair[1])] = rootOf(pair[0]);
  return renumber(parents.map((_, item) => rootOf(item)));
}

/** The same grouping, numbered from 0 in order of first appearance. */
export function renumber(labels: readonly number[]): number[] {
  const numbers = new Map<number, number>();
  for (const label of labels) if (!numbers.has(label)) numbers.set(label, numbers.size);
  return labels.map((label) => numbers.get(label)!);
}
