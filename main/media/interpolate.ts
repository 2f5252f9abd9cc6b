import { mixPixel, SUBPIXEL_BITS as BITS, SUBPIXELS as ONE } from '#app/signal/bilinear.ts';

/** Where each pixel along one side of a target is taken from. */
export interface Taps {
  /** In pixels of the source, or NaN for black. */
  readonly places: Float32Array;
  /** Bytes from one pixel of the source to the next along this side. */
  readonly stride: number;
}

/** Fills `target` with RGB pixels taken bilinearly from `source`. */
export function interpolate(source: Uint8Array, across: Taps, down: Taps, target: Uint8Array): void {
  const columns = fixedPoint(across.places);
  const columnStride = across.stride;
  // Counts the pixels at the start of each row that lie in the source just as they are wanted.
  const bent = columnStride === 3 ? columns.findIndex((column, index) => column !== index * ONE) : 0;
  const straight = bent < 0 ? columns.length : bent;
  let written = 0;
  for (const row of fixedPoint(down.places)) {
    const lower = row & (ONE - 1);
    const rowStart = (row >> BITS) * down.stride;
    const below = lower === 0 ? 0 : down.stride;
    const copied = row >= 0 && lower === 0 ? straight : 0;
    if (copied > 0) target.set(source.subarray(rowStart, rowStart + copied * 3), written);
    written += copied * 3;
    for (let index = copied; index < columns.length; index++) {
      const column = columns[index];
      if (row < 0 || column < 0) {
        target[written++] = target[written++] = target[written++] = 0;
        continue;
      }
      const right = column & (ONE - 1);
      const first = rowStart + (column >> BITS) * columnStride;
      mixPixel(source, first, right === 0 ? 0 : columnStride, below, right, lower, target, written);
      written += 3;
    }
  }
}

function fixedPoint(places: Float32Array): Int32Array {
  const fixed = new Int32Array(places.length);
  for (let index = 0; index < places.length; index++) {
    fixed[index] = places[index] >= 0 ? Math.round(places[index] * ONE) : -1;
  }
  return fixed;
}
