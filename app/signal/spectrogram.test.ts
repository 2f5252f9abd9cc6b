import { expect, test } from 'vitest';
import { soundEdges } from './onsets.ts';
import { spectrogram, SPECTROGRAM_MARGIN } from './spectrogram.ts';

test.each([8, 64, 2000])('a tone shows at its frequency, level and time, with %i samples a column', (hop) => {
  const tone = (n) => (n - SPECTROGRAM_MARGIN >= 50 * hop ? Math.sin((2 * Math.PI * 4000 * n) / 16_000) : 0);
  const { bins, decibels } = spectrogram(
    Float32Array.from({ length: 100 * hop + 2 * SPECTROGRAM_MARGIN }, (_, n) => tone(n)),
    100,
  );
  const column = (index) => [...decibels.subarray(index * bins, (index + 1) * bins)];
  // At a quarter of the sample rate, the differencing multiplies by sqrt(1 + 0.9²), which is 2.6 dB.
  expect([column(60)[64], Math.max(...column(60))]).toEqual([3, 3]);
  expect(column(60)[32]).toBeLessThan(-35);
  expect(Math.max(...column(40))).toBe(-128);
});

test('the edges of a sound are found, and a steady sound has none', () => {
  const envelope = Array.from({ length: 200 }, (_, index) =>
    index >= 50 && index < 120 ? 8000 + 900 * (index % 3) : 60,
  );
  expect(soundEdges(envelope, 20, 180)).toEqual([50, 120]);
  expect(soundEdges(envelope, 65, 105)).toEqual([]);
});
