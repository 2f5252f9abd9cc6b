import type { Frame, RgbImage } from '../../inputs.ts';
import { crop, within, type Area, type Size } from '../areas.ts';

/** Pixels of a bust to one face height. */
export const FACE_PIXELS = 24;
/** A bust's reach, in face heights: to each side of the face's middle, and below the hairline. */
const REACH = { side: 1.5, down: 3 };
export const BUST: Size = { width: 2 * REACH.side * FACE_PIXELS, height: REACH.down * FACE_PIXELS };

/** Head and chest, at a fixed scale. The face is at the top, in the middle. */
export interface Bust {
  readonly image: RgbImage;
  /** The part of the image that is on the picture. */
  readonly shown: Area;
  /** Other people's faces, in pixels of the image. */
  readonly others: readonly Area[];
}

export function takeBust(frame: Frame, picture: Size, face: Area, others: readonly Area[]): Bust {
  const scale = FACE_PIXELS / face.height;
  const whole = {
    x: face.x + face.width / 2 - REACH.side * face.height,
    y: face.y,
    width: BUST.width / scale,
    height: BUST.height / scale,
  };
  const inBust = ({ x, y, width, height }: Area): Area => ({
    x: (x - whole.x) * scale,
    y: (y - whole.y) * scale,
    width: width * scale,
    height: height * scale,
  });
  return {
    image: crop(frame, picture, whole, BUST),
    shown: inBust(within(picture, whole)),
    others: others.map(inBust),
  };
}

/** The pixels of a bust that lie wholly in an area, as a half-open run for each row. */
export function rowsOf(area: Area): [from: number, to: number][] {
  const { x, y, width, height } = within(BUST, area);
  const [left, right, top] = [Math.ceil(x), Math.floor(x + width), Math.ceil(y)];
  const length = right > left ? Math.floor(y + height) - top : 0;
  return Array.from({ length }, (_, row) => [(top + row) * BUST.width + left, (top + row) * BUST.width + right]);
}

/** Where the costume is taken to be, for a face in the same units. `aspect` is the width of a unit of height. */
export function costumeBelow(face: Area, aspect: number = 1): Area {
  const width = 2 * face.height * aspect;
  return { x: face.x + (face.width - width) / 2, y: face.y + face.height, width, height: 1.6 * face.height };
}
