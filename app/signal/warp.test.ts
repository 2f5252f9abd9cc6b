import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fitSimilarity, inverse, transform, warp } from './warp.ts';

const POINTS = [
  { x: 3, y: 1 },
  { x: 9, y: 2 },
  { x: 5, y: 8 },
];
const between = (min, max) => fc.double({ min, max, noNaN: true });

it('recovers a similarity from points, and undoes it', () => {
  fc.assert(
    fc.property(between(-3, 3), between(0.1, 10), between(-99, 99), (angle, scale, shift) => {
      const moved = POINTS.map(({ x, y }) => ({
        x: scale * Math.hypot(x, y) * Math.cos(Math.atan2(y, x) + angle) + shift,
        y: scale * Math.hypot(x, y) * Math.sin(Math.atan2(y, x) + angle) - shift,
      }));
      const fitted = fitSimilarity(POINTS, moved);
      expect(fitted.sin).toBeCloseTo(scale * Math.sin(angle));
      expect(transform(inverse(fitted), moved[2])).toEqual({ x: expect.closeTo(5), y: expect.closeTo(8) });
    }),
  );
});

const grey = (width, levels) => ({
  width,
  height: levels.length / width,
  data: Uint8Array.from(levels.flatMap((level) => [level, level, level])),
});

it('turns an image without blurring it', () => {
  expect(warp(grey(2, [1, 2, 3, 4]), { cos: 0, sin: 1, shift: { x: 2, y: 0 } }, 2, 2)).toEqual(grey(2, [2, 4, 1, 3]));
});

it('interpolates between pixels and repeats the edges', () => {
  expect(warp(grey(2, [0, 100]), { cos: 0.5, sin: 0, shift: { x: 0, y: 0 } }, 4, 1)).toEqual(grey(4, [0, 25, 75, 100]));
});
