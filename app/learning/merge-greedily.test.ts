import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeGreedily } from './merge-greedily.ts';

// Centroid linkage, under which a joined cluster can be nearer to a third than either of its parts was.
const centre = (points, axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
const linkage = {
  cost: (a, b) => Math.hypot(centre(a, 0) - centre(b, 0), centre(a, 1) - centre(b, 1)),
  join: (a, b) => [...a, ...b],
};
const canonical = (clusters) => clusters.map((points) => points.map(String).sort().join(' ')).sort();

test('agrees with a search of all pairs at every step', () => {
  const seeds = fc.uniqueArray(fc.nat(9999), { maxLength: 14 });
  fc.assert(
    fc.property(seeds, fc.integer({ min: 1, max: 5 }), fc.constantFrom(0.3, 0.8, 9), (numbers, count, cost) => {
      const start = numbers.map((n) => [[(Math.sin(n + 1) * 4375.85) % 1, (Math.cos(n) * 9137.31) % 1]]);
      let open = start;
      while (open.length > count) {
        const pairs = open.flatMap((a, at) => open.slice(0, at).map((b) => [a, b]));
        const [best] = pairs.sort((p, q) => linkage.cost(...p) - linkage.cost(...q));
        if (linkage.cost(...best) >= cost) break;
        open = [...open.filter((cluster) => !best.includes(cluster)), linkage.join(...best)];
      }
      expect(canonical(mergeGreedily(start, linkage, { cost, count }))).toEqual(canonical(open));
    }),
  );
});
