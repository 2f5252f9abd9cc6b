import fc from 'fast-check';
import { expect, test } from 'vitest';
import { agglomerate, renumber } from './agglomerate.ts';
import { dot, unit } from './vectors.ts';

function greedy(items, stop, barred) {
  const groups = items.map((_, item) => [item]);
  while (groups.length > (stop.count ?? 1)) {
    let best = { similarity: stop.threshold ?? -Infinity };
    for (const first of groups) {
      for (const second of groups) {
        if (first === second) continue;
        if (barred.some((pair) => pair.every((item) => first.includes(item) || second.includes(item)))) continue;
        const pairs = first.flatMap((a) => second.map((b) => [items[a], items[b]]));
        const sum = (value) => pairs.reduce((total, [a, b]) => total + a.weight * b.weight * value(a, b), 0);
        const similarity = sum((a, b) => dot(a.vector, b.vector)) / sum(() => 1);
        if (similarity > best.similarity) best = { similarity, first, second };
      }
    }
    if (!best.first) break;
    best.first.push(...best.second);
    groups.splice(groups.indexOf(best.second), 1);
  }
  return renumber(items.map((_, item) => groups.findIndex((group) => group.includes(item))));
}

test('agrees with greedy merging over all pairs', () => {
  const stops = fc.oneof(
    fc.record({ count: fc.integer({ min: 1, max: 6 }) }),
    fc.record({ threshold: fc.constantFrom(-0.2, 0.1, 0.6) }),
  );
  const pairs = fc.array(fc.tuple(fc.nat(13), fc.nat(13)), { maxLength: 5 });
  fc.assert(
    fc.property(fc.nat(14), fc.nat(9999), stops, pairs, (count, seed, stop, anyPairs) => {
      const noise = () => (Math.sin(++seed) * 43758.5453) % 1;
      const items = Array.from({ length: count }, () => ({
        vector: unit(Float32Array.from({ length: 4 }, noise)),
        weight: 1.1 + noise(),
      }));
      const barred = anyPairs.filter(([a, b]) => a !== b && a < count && b < count);
      expect(agglomerate(items, stop, barred)).toEqual(greedy(items, stop, barred));
    }),
  );
});

test('joins identical vectors unless they cannot link', () => {
  const items = Array.from({ length: 4 }, () => ({ vector: Float32Array.of(1, 0), weight: 1 }));
  expect(agglomerate(items, { threshold: 0.5 })).toEqual([0, 0, 0, 0]);
  const labels = agglomerate(items, { count: 1 }, [[0, 3]]);
  expect(new Set(labels).size).toBe(2);
  expect(labels[0]).not.toBe(labels[3]);
});
