import { expect, test } from 'vitest';
import { periodicity, pitch } from './periodicity.ts';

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

test.each([82, 131, 220, 347])('the pitch of a buzz at %i Hz is found within 2%%', (hertz) => {
  const buzz = Float32Array.from({ length: 4000 }, (_, at) =>
    [1, 2, 3].reduce((sum, order) => sum + Math.sin((2 * Math.PI * order * hertz * at) / 16_000) / order ** 2, 0),
  );
  for (const found of pitch(buzz, 16_000, 160).hertz.subarray(1, 20))
    expect(Math.abs(found / hertz - 1)).toBeLessThan(0.02);
});
