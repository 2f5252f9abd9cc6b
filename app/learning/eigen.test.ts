import fc from 'fast-check';
import { expect, test } from 'vitest';
import { symmetricEigen } from './eigen.ts';

test('gives the closed form of a chain of springs', () => {
  const side = 30;
  const entry = (at) => [2, -1][Math.abs(Math.floor(at / side) - (at % side))] ?? 0;
  const pairs = symmetricEigen(Array.from({ length: side * side }, (_, at) => entry(at)));
  pairs.forEach(({ value }, at) => expect(value).toBeCloseTo(2 + 2 * Math.cos(((at + 1) * Math.PI) / (side + 1)), 10));
});

test('its vectors are orthonormal and rebuild any symmetric matrix, with zeros and repeated values too', () => {
  const entries = fc.array(fc.oneof(fc.constant(0), fc.integer({ min: -3, max: 3 })), { minLength: 64, maxLength: 64 });
  const rebuilds = fc.property(fc.integer({ min: 0, max: 8 }), entries, (side, values) => {
    const places = Array.from({ length: side * side }, (_, at) => [Math.floor(at / side), at % side]);
    const matrix = places.map(([row, column]) => values[Math.min(row, column) * 8 + Math.max(row, column)]);
    const pairs = symmetricEigen(matrix);
    places.forEach(([row, column], at) => {
      const sum = (weigh) =>
        pairs.reduce((all, { value, vector }) => all + weigh(value) * vector[row] * vector[column], 0);
      expect(sum((value) => value)).toBeCloseTo(matrix[at], 9);
      expect(sum(() => 1)).toBeCloseTo(row === column ? 1 : 0, 9);
    });
  });
  fc.assert(rebuilds, { seed: 1, numRuns: 200 });
});
