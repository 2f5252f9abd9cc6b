/** Gives numbers from 0 up to 1. */
export type Random = () => number;

/** A Weyl sequence through the finaliser of MurmurHash3, so that neighbouring seeds give unrelated numbers. */
export function seeded(seed: number): Random {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** Of mean zero and variance one, by Box and Muller. */
export function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

export function shuffled<T>(items: Iterable<T>, random: Random): T[] {
  const order = [...items];
  for (let last = order.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

export function between(low: number, high: number, random: Random): number {
  return low + (high - low) * random();
}

/** One of at least one item. */
export function anyOf<T>(items: ArrayLike<T>, random: Random): T {
  return items[Math.floor(random() * items.length)];
}
