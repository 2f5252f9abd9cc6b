import type { Rows } from '../../signal/rows.ts';
import type { RgbImage } from '../inputs.ts';
import type { MouthView } from './follow-mouth.ts';

/** The lips at their widest, and the top of the chin. */
export const LIP_VIEW: MouthView = { width: 32, height: 24, left: -2 / 3, top: -0.32, pixelsPerEyeDistance: 24 };

export interface MouthRows {
  /** The middle of each frame that shows a mouth, in microseconds. */
  readonly times: Float64Array;
  /** For each, the view in grey levels from 0 to 255, row by row. */
  readonly rows: Rows;
}

export function greyLevels({ data }: RgbImage): Float32Array {
  const levels = new Float32Array(data.length / 3);
  for (let pixel = 0, at = 0; at < data.length; at += 3) {
    levels[pixel++] = 0.299 * data[at] + 0.587 * data[at + 1] + 0.114 * data[at + 2];
  }
  return levels;
}

/** Rows at `first`, `first + step` and so on, whatever the frame rate: linear between at least one, and held beyond. */
export function atSteadyRate({ times, rows }: MouthRows, first: number, step: number, count: number): Rows {
  const { width } = rows;
  const data = new Float32Array(count * width);
  for (let row = 0, before = 0; row < count; row++) {
    const time = first + row * step;
    while (before + 1 < times.length && times[before + 1] <= time) before++;
    const after = Math.min(before + 1, times.length - 1);
    const share = after === before ? 0 : Math.max(0, (time - times[before]) / (times[after] - times[before]));
    for (let column = 0; column < width; column++) {
      const earlier = rows.data[before * width + column];
      data[row * width + column] = earlier + share * (rows.data[after * width + column] - earlier);
    }
  }
  return { data, width };
}
