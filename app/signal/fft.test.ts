import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RealFft } from './fft.ts';

test('gives the power of the Fourier sum', () => {
  const frames = fc
    .constantFrom(4, 8, 64, 256)
    .chain((size) => fc.array(fc.integer({ min: -100, max: 100 }), { minLength: size, maxLength: size }));
  fc.assert(
    fc.property(frames, (values) => {
      const frame = Float32Array.from(values, (value) => value / 100);
      const fft = new RealFft(frame.length);
      const power = new Float32Array(fft.bins);
      fft.power(frame, power);
      power.forEach((found, bin) => {
        const sum = (wave) =>
          frame.reduce((total, x, n) => total + x * wave((2 * Math.PI * bin * n) / frame.length), 0);
        expect(Math.sqrt(found)).toBeCloseTo(Math.hypot(sum(Math.cos), sum(Math.sin)), 3);
      });
    }),
  );
});

test('refuses a size that is not a power of two', () => {
  expect(() => new RealFft(400)).toThrow('400 points');
});
