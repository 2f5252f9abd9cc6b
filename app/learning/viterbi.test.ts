import fc from 'fast-check';
import { expect, test } from 'vitest';
import { viterbi } from './viterbi.ts';

test('finds a path as good as the best of all paths', () => {
  const score = fc.integer({ min: -9, max: 9 });
  const steps = fc.array(fc.record({ scores: fc.tuple(score, score, score), cost: fc.nat(9) }), { maxLength: 6 });
  fc.assert(
    fc.property(steps, (table) => {
      const worth = (path) =>
        path.reduce(
          (sum, state, at) => sum + table[at].scores[state] - (at && state !== path[at - 1] ? table[at].cost : 0),
          0,
        );
      const paths = table.reduce((all) => all.flatMap((path) => [0, 1, 2].map((state) => [...path, state])), [[]]);
      const found = viterbi(
        table.length,
        3,
        (at, row) => row.set(table[at].scores),
        (at) => table[at].cost,
      );
      expect(worth([...found])).toBe(Math.max(...paths.map(worth)));
    }),
  );
});
