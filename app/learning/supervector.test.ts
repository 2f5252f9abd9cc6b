import { expect, test } from 'vitest';
import { mixtureSums } from './mixture.ts';
import { supervector } from './supervector.ts';

test('moves each mean by its share of the evidence, in standard deviations, by the root of its weight', () => {
  // Weights 0.64 and 0.36; standard deviations 1 and 2.
  const logPeaks = Float32Array.of(Math.log(64), Math.log(36 / 2));
  const mixture = { width: 1, means: Float32Array.of(-50, 50), scales: Float32Array.of(1, 0.5), logPeaks };
  const sums = mixtureSums(mixture, { data: Float32Array.of(-49, -48, -47, 46), width: 1 });
  const [first, second] = supervector(mixture, sums, 3);
  expect(first).toBeCloseTo(0.8 * (3 / 6) * 2);
  expect(second).toBeCloseTo(0.6 * (1 / 4) * (-4 / 2));
});
