import type { Axis } from '#app/annotation/track.ts';
import { movePoint, usePoint } from './affect-state.ts';

/** A press moves the point by a twentieth of the pad. */
const NUDGE = 0.1;
/** A key that stays down longer than a press carries the point from the middle to the edge in a second. */
const GLIDE = { afterMs: 200, perMs: 0.001 };

function shift(axis: Axis, by: number): void {
  movePoint({ [axis]: usePoint.getState()[axis] + by });
}

export function nudge(axis: Axis, direction: 1 | -1): void {
  shift(axis, direction * NUDGE);
}

/** Moves the point while a key is down. Gives what to do when it comes up. */
export function glide(axis: Axis, direction: 1 | -1): () => void {
  nudge(axis, direction);
  let last = performance.now() + GLIDE.afterMs;
  let frame = requestAnimationFrame(function step(instant) {
    if (instant > last) shift(axis, direction * GLIDE.perMs * (instant - last));
    last = Math.max(last, instant);
    frame = requestAnimationFrame(step);
  });
  return () => cancelAnimationFrame(frame);
}
