import { expect, test } from 'vitest';
import { periodicity } from './periodicity.ts';

const measure = (wave) =>
  periodicity(
    Float32Array.from({ length: 3200 }, (_, n) => wave(n)),
    16_000,
    160,
  ).subarray(1, 15);

test('is one for a repeating wave, low for noise and zero for silence', () => {
  expect(Math.min(...measure((n) => (n % 128) / 128 - 0.5))).toBeCloseTo(1, 3);
  expect(Math.max(...measure((n) => (Math.sin(n * n) * 43_758.5453) % 1))).toBeLessThan(0.55);
  expect(Math.max(...measure(() => 0))).toBe(0);
});
