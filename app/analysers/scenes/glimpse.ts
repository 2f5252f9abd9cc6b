import { fromSeconds, lengthOf, toSeconds, type Micros } from '../../annotation/time.ts';
import { blankImage } from '../../signal/image.ts';
import type { Frame, Picture, RgbImage } from '../inputs.ts';

/** The side of a cell, in pixels of a glimpse. Patches are made of cells. */
export const CELL = 4;
/** About how many cells a glimpse has, whatever its shape: 28 by 16 for a wide picture. */
const CELLS = 448;
/** A picture that is longer or taller than this is squeezed. */
const GREATEST_ASPECT = 2.5;
/** Motion is measured to the first frame that is at least this much later: the next but one at 25 a second. */
const MOTION_GAP = fromSeconds(0.06);
/** A frame that is shown for longer, such as a slide or a photograph, has no motion. */
const LONGEST_MOVING_FRAME = fromSeconds(0.5);

/** A small copy of a frame, and of one just after it. */
export interface Glimpse {
  readonly time: Micros;
  readonly image: RgbImage;
  readonly later?: { readonly image: RgbImage; readonly seconds: number };
}

export function glimpseOf(frame: Frame, { width, height }: Picture): Glimpse {
  const aspect = Math.min(GREATEST_ASPECT, Math.max(1 / GREATEST_ASPECT, width / height));
  const image = blankImage(CELL * Math.round(Math.sqrt(CELLS * aspect)), CELL * Math.round(Math.sqrt(CELLS / aspect)));
  frame.draw(image);
  return { time: frame.begin, image };
}

export function isHeld(frame: Frame): boolean {
  return lengthOf(frame) > LONGEST_MOVING_FRAME;
}

/** The glimpse with this frame as its later one, or null where it comes too soon. */
export function withMotion(glimpse: Glimpse, frame: Frame): Glimpse | null {
  if (frame.begin - glimpse.time < MOTION_GAP) return null;
  const image = blankImage(glimpse.image.width, glimpse.image.height);
  frame.draw(image);
  return { ...glimpse, later: { image, seconds: toSeconds(frame.begin - glimpse.time) } };
}
