import { SEED } from './seeds.ts';
import { AT_SOURCE, type Territory } from './territory.ts';
import type { Volume } from './volume.ts';

export const ON_OBJECT = 255;

/**
 * The cut's object side as a mask: without the pieces that touch no source, such as a second face of the same colour,
 * and with its holes filled, such as eyes, unless they were painted.
 */
export function tidied(
  { width, height, depth }: Volume,
  sides: Uint8Array,
  seeds: Uint8Array,
  { focus }: Territory,
): Uint8Array {
  const plane = width * height;
  const mask = new Uint8Array(sides.length);
  const [object, open] = [new Uint8Array(plane), new Uint8Array(plane)];
  const waiting = new Int32Array(plane);
  for (let first = 0; first < plane * depth; first += plane) {
    object.set(sides.subarray(first, first + plane));
    let count = 0;
    for (let pixel = 0; pixel < plane; pixel++) {
      const isAnchor = focus[first + pixel] >= AT_SOURCE || seeds[first + pixel] === SEED.paintedObject;
      if (isAnchor && object[pixel]) object[(waiting[count++] = pixel)] = 0;
    }
    drain(object, width, waiting, count);
    count = 0;
    for (let pixel = 0, column = 0; pixel < plane; pixel++, column = column + 1 < width ? column + 1 : 0) {
      open[pixel] = 1 - sides[first + pixel] + object[pixel];
      const isRim = column === 0 || column === width - 1 || pixel < width || pixel >= plane - width;
      if (open[pixel] && (isRim || seeds[first + pixel] === SEED.paintedBackground))
        open[(waiting[count++] = pixel)] = 0;
    }
    mask.fill(ON_OBJECT, first, first + plane);
    count = drain(open, width, waiting, count);
    for (let index = 0; index < count; index++) mask[first + waiting[index]] = 0;
  }
  return mask;
}

/** Clears all the pixels that are joined to the `count` in `waiting`, and adds them to it. Gives how many it then holds. */
function drain(pixels: Uint8Array, width: number, waiting: Int32Array, count: number): number {
  for (let index = 0; index < count; index++) {
    const pixel = waiting[index];
    const column = pixel % width;
    if (column > 0 && pixels[pixel - 1]) pixels[(waiting[count++] = pixel - 1)] = 0;
    if (column < width - 1 && pixels[pixel + 1]) pixels[(waiting[count++] = pixel + 1)] = 0;
    if (pixel >= width && pixels[pixel - width]) pixels[(waiting[count++] = pixel - width)] = 0;
    if (pixel + width < pixels.length && pixels[pixel + width]) pixels[(waiting[count++] = pixel + width)] = 0;
  }
  return count;
}
