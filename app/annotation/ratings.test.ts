import { expect, test } from 'vitest';
import { aligned } from './ratings.ts';

test('curves on other steps and scales are brought together, and their gaps stay gaps', () => {
  const own = { step: 100_000, range: [-1, 1], samples: Float64Array.of(0.5, NaN, -1) };
  const imported = { step: 200_000, range: [1, 9], samples: Float64Array.of(1, 9, NaN, 5) };
  expect(aligned([own, imported], [-1, 1]).map((samples) => [...samples])).toEqual([
    [0.5, NaN, -1, NaN, NaN, NaN, NaN, NaN],
    [-1, 0, 1, 1, NaN, NaN, 0, 0],
  ]);
});
