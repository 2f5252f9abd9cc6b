import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runningExtremes, runningMean, runningMeans, runningQuantile } from './running.ts';

test('a running quantile is that of sorting each window', () => {
  const cases = [fc.array(fc.nat(9)), fc.nat(5), fc.constantFrom(0, 0.5, 1)] as const;
  fc.assert(
    fc.property(...cases, (values, reach, share) => {
      const around = (index) =>
        Array.from({ length: 2 * reach + 1 }, (_, n) => values[Math.max(0, index + n - reach)] ?? values.at(-1));
      const expected = values.map((_, index) => around(index).sort()[share * 2 * reach]);
      expect([...runningQuantile(values, reach, share)]).toEqual(expected);
    }),
  );
});

test('a running mean takes what there is at the ends', () => {
  expect([...runningMean([2, 4, 0, 8], 1)]).toEqual([3, 2, 4, 4]);
});

test('running means and extremes are those of each window', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(99), { minLength: 1 }), fc.nat(5), (values, reach) => {
      const rows = { data: Float32Array.from(values.flatMap((value) => [-1, value])), width: 2 };
      values.forEach((_, row) => {
        const near = values.slice(Math.max(0, row - reach), row + reach + 1);
        expect(runningMeans(rows, reach).data[2 * row + 1]).toBeCloseTo(
          near.reduce((sum, each) => sum + each) / near.length,
          3,
        );
        expect(runningExtremes(rows, reach, -1).data[2 * row + 1]).toBe(Math.min(...near));
      });
    }),
    { seed: 1 },
  );
});
