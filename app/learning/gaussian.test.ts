import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bicRatio, fitGaussian } from './gaussian.ts';

function halfLogVolume(points) {
  const mean = (value) => points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const covariance = (i, j) => mean((p) => p[i] * p[j]) - mean((p) => p[i]) * mean((p) => p[j]) + (i === j ? 0.01 : 0);
  return (points.length * Math.log(covariance(0, 0) * covariance(1, 1) - covariance(0, 1) ** 2)) / 2;
}

test('agrees with the closed form in two dimensions, even for identical points', () => {
  const points = fc.array(fc.tuple(fc.nat(20), fc.nat(20)), { minLength: 1, maxLength: 30 });
  const fit = (some) => fitGaussian({ data: Float32Array.from(some.flat()), width: 2 });
  fc.assert(
    fc.property(points, points, (first, second) => {
      const both = [...first, ...second];
      const gain = halfLogVolume(both) - halfLogVolume(first) - halfLogVolume(second);
      expect(bicRatio(fit(first), fit(second))).toBeCloseTo(gain / (2.5 * Math.log(both.length)), 5);
    }),
  );
});
