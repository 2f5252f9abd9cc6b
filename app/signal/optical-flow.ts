import type { Point } from './warp.ts';

/** One value for each pixel, row by row. */
export interface Plane {
  readonly values: Float32Array;
  readonly side: number;
}

/** Pixels from `left` and `top` up to `right` and `bottom`, at least one pixel inside their plane. */
export interface Window {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/**
 * How far a window's contents moved between two planes, by Lucas and Kanade's least squares. It holds for a pixel or
 * two. A window whose squared gradients are below `stiffness` is taken to have stayed.
 */
export function flow(
  { values: before, side }: Plane,
  { values: after }: Plane,
  window: Window,
  stiffness: number,
): Point {
  const { left, top, right, bottom } = window;
  let xx = stiffness * (right - left) * (bottom - top);
  let [yy, xy, xt, yt] = [xx, 0, 0, 0];
  for (let row = top; row < bottom; row++) {
    for (let at = row * side + left; at < row * side + right; at++) {
      const across = (before[at + 1] - before[at - 1] + after[at + 1] - after[at - 1]) / 4;
      const down = (before[at + side] - before[at - side] + after[at + side] - after[at - side]) / 4;
      const change = after[at] - before[at];
      xx += across * across;
      xy += across * down;
      yy += down * down;
      xt += across * change;
      yt += down * change;
    }
  }
  const determinant = xx * yy - xy * xy;
  return { x: (xy * yt - yy * xt) / determinant, y: (xy * xt - xx * yt) / determinant };
}

/** Fills `target` with the plane as it was before it moved by `shift`. Bilinear, with the edges repeated. */
export function moveBack({ values, side }: Plane, shift: Point, target: Plane): void {
  const last = side - 1.001;
  for (let row = 0, out = 0; row < side; row++) {
    const y = Math.min(Math.max(row + shift.y, 0), last);
    const lowerShare = y - (y | 0);
    for (let column = 0; column < side; column++) {
      const x = Math.min(Math.max(column + shift.x, 0), last);
      const rightShare = x - (x | 0);
      const at = (y | 0) * side + (x | 0);
      const upper = values[at] + (values[at + 1] - values[at]) * rightShare;
      const lower = values[at + side] + (values[at + side + 1] - values[at + side]) * rightShare;
      target.values[out++] = upper + (lower - upper) * lowerShare;
    }
  }
}
