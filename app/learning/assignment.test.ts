import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assign } from './assignment.ts';

function bestByBruteForce(scores, row, taken, pairsLeft) {
  if (pairsLeft === 0) return 0;
  if (row === scores.length) return -Infinity;
  const withEach = scores[row].map((score, column) =>
    taken.includes(column) ? -Infinity : score + bestByBruteForce(scores, row + 1, [...taken, column], pairsLeft - 1),
  );
  return Math.max(bestByBruteForce(scores, row + 1, taken, pairsLeft), ...withEach);
}

test('finds the pairing that brute force finds, in matrices of any shape', () => {
  const matrices = fc
    .nat(5)
    .chain((width) =>
      fc.array(fc.array(fc.integer({ min: -9, max: 9 }), { minLength: width, maxLength: width }), { maxLength: 5 }),
    );
  fc.assert(
    fc.property(matrices, (scores) => {
      const columns = assign(scores);
      const pairs = Math.min(scores.length, scores[0]?.length ?? 0);
      expect(columns).toHaveLength(scores.length);
      expect(new Set(columns.filter((column) => column >= 0)).size).toBe(pairs);
      const total = columns.reduce((sum, column, row) => sum + (scores[row][column] ?? 0), 0);
      expect(total).toBe(bestByBruteForce(scores, 0, [], pairs));
    }),
    { numRuns: 500 },
  );
});
