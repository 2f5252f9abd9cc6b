import { lumaOf } from '../../signal/colour.ts';
import { flow } from '../../signal/optical-flow.ts';
import type { Rows } from '../../signal/rows.ts';
import { CELL, type Glimpse } from './glimpse.ts';

export const ORIENTATIONS = 8;
export const COLOURS = 3;
/** Speed to the right, speed down, and change of brightness. */
export const MOTIONS = 3;
/** Chroma varies less than luma, and tells as much. */
const CHROMA_GAIN = 2;
/** The squared gradient, in levels a pixel, under which a cell is too blank to be seen to move. */
const STIFFNESS = 10;
/** In pixels of a glimpse, and in levels, a second. Above these, speed and change are on a logarithmic scale. */
const [SLOW, FAINT] = [1, 25];

/** Each cell's gradients, in levels a pixel, by direction. Every pixel is shared between neighbouring cells and directions. */
export function gradientCells({ image }: Glimpse): Rows {
  const { width, height } = image;
  const [across, down] = [width / CELL, height / CELL];
  const luma = lumaOf(image);
  const data = new Float32Array(across * down * ORIENTATIONS);
  for (let y = 1; y < height - 1; y++) {
    const row = Math.min(Math.max((y + 0.5) / CELL - 0.5, 0), down - 1.001);
    for (let x = 1, at = y * width + 1; x < width - 1; x++, at++) {
      const rightward = luma[at + 1] - luma[at - 1];
      const downward = luma[at + width] - luma[at - width];
      const strength = Math.sqrt(rightward * rightward + downward * downward) / (2 * CELL * CELL);
      if (strength === 0) continue;
      const turn = (Math.atan2(downward, rightward) / (2 * Math.PI) + 1) * ORIENTATIONS;
      const column = Math.min(Math.max((x + 0.5) / CELL - 0.5, 0), across - 1.001);
      const first = (turn | 0) % ORIENTATIONS;
      const second = (first + 1) % ORIENTATIONS;
      const secondShare = turn - (turn | 0);
      for (let corner = 0; corner < 4; corner++) {
        const cellRow = (row | 0) + (corner >> 1);
        const cellColumn = (column | 0) + (corner & 1);
        const share = strength * (1 - Math.abs(row - cellRow)) * (1 - Math.abs(column - cellColumn));
        const cell = (cellRow * across + cellColumn) * ORIENTATIONS;
        data[cell + first] += share * (1 - secondShare);
        data[cell + second] += share * secondShare;
      }
    }
  }
  return { data, width: ORIENTATIONS };
}

/** Each cell's mean luma and two colour differences, as shares of white. */
export function colourCells({ image }: Glimpse): Rows {
  const { width, height } = image;
  const luma = lumaOf(image);
  const data = new Float32Array((luma.length / CELL ** 2) * COLOURS);
  const share = 1 / (255 * CELL ** 2);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const cell = (((y / CELL) | 0) * (width / CELL) + ((x / CELL) | 0)) * COLOURS;
      data[cell] += share * luma[pixel];
      data[cell + 1] += share * CHROMA_GAIN * (image.data[3 * pixel] - luma[pixel]);
      data[cell + 2] += share * CHROMA_GAIN * (image.data[3 * pixel + 2] - luma[pixel]);
    }
  }
  return { data, width: COLOURS };
}

/** Each cell's optical flow and change of brightness. Both are rates, so that the frame rate matters little. */
export function motionCells({ image, later }: Glimpse): Rows {
  const { width, height } = image;
  const data = new Float32Array(((width * height) / CELL ** 2) * MOTIONS);
  if (!later) return { data, width: MOTIONS };
  const [before, after] = [image, later.image].map((each) => ({ values: lumaOf(each), side: width }));
  for (let top = 0, cell = 0; top < height; top += CELL) {
    for (let left = 0; left < width; left += CELL, cell += MOTIONS) {
      const window = {
        left: Math.max(1, left - 1),
        top: Math.max(1, top - 1),
        right: Math.min(width - 1, left + CELL + 1),
        bottom: Math.min(height - 1, top + CELL + 1),
      };
      const { x, y } = flow(before, after, window, STIFFNESS);
      let change = 0;
      for (let row = top * width + left, end = row + CELL * width; row < end; row += width) {
        for (let at = row; at < row + CELL; at++) change += Math.abs(after.values[at] - before.values[at]);
      }
      data[cell] = Math.asinh(x / later.seconds / SLOW);
      data[cell + 1] = Math.asinh(y / later.seconds / SLOW);
      data[cell + 2] = Math.asinh(change / CELL ** 2 / later.seconds / FAINT);
    }
  }
  return { data, width: MOTIONS };
}
