import { expect, test } from 'vitest';
import { fitStandard, standardise } from './standardise.ts';

test('gives standard scores within the limit, and zero for a constant column', () => {
  const standard = fitStandard({ data: Float32Array.of(8, 0.1, 12, 0.1), width: 2 });
  const { data } = standardise(standard, { data: Float32Array.of(13, 5, -90, 5), width: 2 }, 3);
  expect([...data]).toEqual([1.5, 0, -3, 0]);
});
