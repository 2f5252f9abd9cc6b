import { flow, moveBack, type Plane, type Window } from '../../signal/optical-flow.ts';
import type { RgbImage } from '../inputs.ts';

/** Pixels each way in the patch of a face, and the row of it on which the lips meet. */
export const SIDE = 32;
export const MOUTH_ROW = 19;

/** Eyes and nose, which move only with the head. */
const HEAD: Window = { left: 5, top: 2, right: 27, bottom: 14 };
const MOUTH: Window = { left: 10, top: 15, right: 22, bottom: 26 };
const LOWER_LIP: Window = { left: 10, top: 20, right: 22, bottom: 26 };
const CHIN: Window = { left: 11, top: 24, right: 21, bottom: 29 };
const SKIN: Window = { left: 6, top: 4, right: 26, bottom: 28 };
/** Rounds of following the head. Each reaches a pixel or two further. */
const ROUNDS = 2;
/** Squared gradients, as shares of the skin's brightness, that are no more than noise. */
const HEAD_STIFFNESS = 2e-5;
const LIP_STIFFNESS = 1e-4;
/** Levels added to the skin's brightness, so that noise in the dark is not magnified. */
const GLOOM = 10;
/** What each sign of an opening mouth adds: a pixel's drop of lip or chin, and a unit of darkness or of contrast. */
const WEIGHTS = { lip: 0.87, chin: 0.3, darkness: 8.7, contrast: 8.7 };

const blank = (): Plane => ({ values: new Float32Array(SIDE * SIDE), side: SIDE });
const scratch = blank();

/** The green of a patch, in which lips stand out from any skin, slightly blurred. */
export function planeOf({ data }: RgbImage): Plane {
  const [plane, across] = [blank(), scratch.values];
  for (let at = 0; at < across.length; at++) {
    const column = at % SIDE;
    across[at] =
      data[3 * (column > 0 ? at - 1 : at) + 1] + 2 * data[3 * at + 1] + data[3 * (column < SIDE - 1 ? at + 1 : at) + 1];
  }
  for (let at = 0; at < across.length; at++) {
    const sum =
      across[at < SIDE ? at : at - SIDE] + 2 * across[at] + across[at + SIDE < across.length ? at + SIDE : at];
    plane.values[at] = sum / 16;
  }
  const scale = 1 / (toneOf(plane, SKIN).mean + GLOOM);
  for (let at = 0; at < across.length; at++) plane.values[at] *= scale;
  return plane;
}

/** How much the mouth opened between two patches, once the head's own motion is undone. A brisk syllable gives about 1. */
export function opening(before: Plane, after: Plane): number {
  const shift = { x: 0, y: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    const { x, y } = flow(before, round === 0 ? after : scratch, HEAD, HEAD_STIFFNESS);
    shift.x += x;
    shift.y += y;
    moveBack(after, shift, scratch);
  }
  const [was, is] = [toneOf(before, MOUTH), toneOf(scratch, MOUTH)];
  return (
    WEIGHTS.lip * flow(before, scratch, LOWER_LIP, LIP_STIFFNESS).y +
    WEIGHTS.chin * flow(before, scratch, CHIN, LIP_STIFFNESS).y +
    WEIGHTS.darkness * (was.mean - is.mean) +
    WEIGHTS.contrast * (is.deviation - was.deviation)
  );
}

function toneOf({ values }: Plane, { left, top, right, bottom }: Window): { mean: number; deviation: number } {
  let [sum, squares] = [0, 0];
  for (let row = top; row < bottom; row++) {
    for (let at = row * SIDE + left; at < row * SIDE + right; at++) {
      sum += values[at];
      squares += values[at] ** 2;
    }
  }
  const count = (right - left) * (bottom - top);
  return { mean: sum / count, deviation: Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2)) };
}
