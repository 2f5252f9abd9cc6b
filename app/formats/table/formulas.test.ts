import fc from 'fast-check';
import { expect, test } from 'vitest';
import { guarded, unguarded } from './formulas.ts';

test('a signed number is written as it is, and a sum is not', () => {
  expect(['-1', '+0.5', '-1+1', '-1\n=A1'].map(guarded)).toEqual(['-1', '+0.5', "'-1+1", "'-1\n=A1"]);
});

test('any cell comes back as it was', () => {
  const cells = fc.string({ unit: fc.constantFrom(..."'-+=1.a") });
  fc.assert(
    fc.property(cells, (cell) => unguarded(guarded(cell)) === cell),
    { seed: 1 },
  );
});
