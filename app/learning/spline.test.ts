import fc from 'fast-check';
import { expect, test } from 'vitest';
import { monotoneSpline } from './spline.ts';

test('between two knots it is the smoothstep, and beyond them level', () => {
  const spline = monotoneSpline([2, 6], [1, 3]);
  expect([0, 3, 4, 5, 9].map(spline)).toEqual([1, 1.3125, 2, 2.6875, 3]);
  expect(monotoneSpline([4], [7])(1)).toBe(7);
});

test('away from its ends it agrees with SciPy’s PchipInterpolator', () => {
  const spline = monotoneSpline([0, 1, 2.5, 3, 5, 6], [0, 0.2, 1, 3, 2, -1]);
  const expected = [0.2856364838, 1.7816629213, 2.9310344828, 2.0912758621];
  expected.forEach((value, at) => expect(spline([1.3, 2.7, 3.5, 4.9][at])).toBeCloseTo(value, 8));
});

test('it passes through every knot, and never leaves the values on either side', () => {
  const knots = fc.array(fc.tuple(fc.integer({ min: 1, max: 50 }), fc.integer({ min: -3, max: 3 })), { minLength: 2 });
  fc.assert(
    fc.property(knots, fc.double({ min: 0, max: 1, noNaN: true }), (pairs, share) => {
      let reached = 0;
      const [places, values] = [pairs.map(([gap]) => (reached += gap)), pairs.map(([, value]) => value)];
      const spline = monotoneSpline(places, values);
      for (let knot = 1; knot < places.length; knot++) {
        const between = spline(places[knot] - share * pairs[knot][0]);
        expect(spline(places[knot])).toBeCloseTo(values[knot], 12);
        expect((between - values[knot]) * (between - values[knot - 1])).toBeLessThan(1e-12);
      }
    }),
  );
});
