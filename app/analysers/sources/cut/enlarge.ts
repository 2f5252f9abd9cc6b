import type { RgbImage } from '../../inputs.ts';
import { ON_OBJECT } from './tidy.ts';
import { colourGap } from './volume.ts';

/** Small pixels each way that have a say in a large one. */
const REACH = 1;
/** A small pixel's say halves at this many levels of difference in colour. */
const HALVING_GAP = 25;

/**
 * A mask of the `small` picture, at the size of the `large` one. Along its edge each pixel follows the small ones that
 * are near it and like it in colour (joint bilateral upsampling), so the edge is the large picture's own.
 */
export function enlarged(mask: Uint8Array, small: RgbImage, large: RgbImage): Uint8Array {
  const result = new Uint8Array(large.width * large.height);
  const [across, down] = [large.width / small.width, large.height / small.height];
  for (let row = 0; row < small.height; row++) {
    const [top, bottom] = [Math.max(0, row - REACH), Math.min(small.height - 1, row + REACH)];
    for (let column = 0; column < small.width; column++) {
      const left = Math.max(0, column - REACH);
      const right = Math.min(small.width - 1, column + REACH);
      let any = 0;
      let all = ON_OBJECT;
      for (let y = top; y <= bottom; y++) {
        for (let at = y * small.width + left; at <= y * small.width + right; at++) {
          any |= mask[at];
          all &= mask[at];
        }
      }
      if (!any) continue;
      for (let y = Math.round(row * down); y < Math.round((row + 1) * down); y++) {
        for (let x = Math.round(column * across); x < Math.round((column + 1) * across); x++) {
          let vote = all;
          for (let near = top; near <= bottom && !all; near++) {
            for (let beside = left; beside <= right; beside++) {
              const at = near * small.width + beside;
              const distance = ((x + 0.5) / across - beside - 0.5) ** 2 + ((y + 0.5) / down - near - 0.5) ** 2;
              const gap = colourGap(large.data, y * large.width + x, small.data, at) / HALVING_GAP ** 2;
              vote += (mask[at] ? 1 : -1) / ((1 + distance) * (1 + gap));
            }
          }
          if (vote > 0) result[y * large.width + x] = ON_OBJECT;
        }
      }
    }
  }
  return result;
}
