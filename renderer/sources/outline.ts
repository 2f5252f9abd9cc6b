import type { GreyMap } from '../player/FrameOverlay.tsx';

/** The level that the overlay draws as a bright edge. */
const EDGE = 128;

/** A mask whose outermost pixels are its edge. */
export function outlined({ width, height, data }: GreyMap): GreyMap {
  const drawn = data.slice();
  for (let pixel = width; pixel < data.length - width; pixel++) {
    const isInside = data[pixel - 1] && data[pixel + 1] && data[pixel - width] && data[pixel + width];
    if (data[pixel] && !isInside) drawn[pixel] = EDGE;
  }
  return { width, height, data: drawn };
}
