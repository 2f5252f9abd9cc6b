import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runningMean, runningQuantile } from './running.ts';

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
