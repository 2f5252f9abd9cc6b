export interface Linkage<Cluster> {
  /** Symmetric. The cheapest pair is joined first. */
  cost(first: Cluster, second: Cluster): number;
  join(first: Cluster, second: Cluster): Cluster;
}

/** Merging ends when no pair costs less than `cost`, or when `count` clusters are left. */
export interface Limit {
  readonly cost?: number;
  readonly count?: number;
}

interface Entry<Cluster> {
  readonly cluster: Cluster;
  partner?: Entry<Cluster>;
  cost: number;
}

/** Agglomerative clustering under any linkage. Each cluster remembers only its cheapest partner, so memory is linear. */
export function mergeGreedily<Cluster>(
  clusters: readonly Cluster[],
  linkage: Linkage<Cluster>,
  { cost: ceiling = Infinity, count = 1 }: Limit,
): Cluster[] {
  const open = new Set<Entry<Cluster>>();
  const findPartner = (entry: Entry<Cluster>): void => {
    entry.cost = Infinity;
    for (const other of open) {
      const cost = other === entry ? Infinity : linkage.cost(entry.cluster, other.cluster);
      if (cost < entry.cost) Object.assign(entry, { cost, partner: other });
    }
  };
  // A pair need be known only to the later of its two entries.
  const add = (cluster: Cluster): void => {
    const entry = { cluster, cost: Infinity };
    findPartner(entry);
    open.add(entry);
  };
  clusters.forEach(add);
  while (open.size > count) {
    const cheapest = open.values().reduce((best, entry) => (entry.cost < best.cost ? entry : best));
    if (!cheapest.partner || cheapest.cost >= ceiling) break;
    if (open.delete(cheapest.partner)) {
      open.delete(cheapest);
      add(linkage.join(cheapest.partner.cluster, cheapest.cluster));
    } else {
      // Its partner is gone, but the old cost bounded the new one from below, so the search could wait until now.
      findPartner(cheapest);
    }
  }
  return Array.from(open, ({ cluster }) => cluster);
}
