import type { DrawnPeaks } from '../player/player-state.ts';

/** Peaks in a block. A zoomed-out view reads blocks, so its cost does not grow with the recording. */
const BLOCK = 32;
/** The share of blocks that may run off the top of the strip, so that one bang does not flatten all the speech. */
const CLIPPED_SHARE = 0.03;
/** Sound quieter than this out of 32767 is not magnified further, lest silence look like speech. */
const QUIETEST = 100;

const summaries = new WeakMap<DrawnPeaks, { blocks: Int16Array; loudest: number }>();

function summaryOf(peaks: DrawnPeaks): { blocks: Int16Array; loudest: number } {
  let summary = summaries.get(peaks);
  if (summary) return summary;
  const blocks = new Int16Array(Math.ceil(peaks.values.length / BLOCK));
  for (let index = 0; index < peaks.values.length; index++) {
    const block = Math.floor(index / BLOCK);
    if (peaks.values[index] > blocks[block]) blocks[block] = peaks.values[index];
  }
  const loudest = Math.max(QUIETEST, blocks.toSorted()[Math.floor(blocks.length * (1 - CLIPPED_SHARE))] ?? 0);
  summaries.set(peaks, (summary = { blocks, loudest: loudest / (peaks.gain ?? 1) }));
  return summary;
}

/** The magnitude, from 0 to 1, that fills the strip. */
export function fullScale(peaks: DrawnPeaks): number {
  return summaryOf(peaks).loudest / 32767;
}

/** The height of the waveform, from 0 to 1, in each of a row of columns. */
export function envelope(peaks: DrawnPeaks, begin: number, columnLength: number, columns: number): Float32Array {
  const { blocks, loudest } = summaryOf(peaks);
  const isCoarse = columnLength >= 2 * BLOCK * peaks.step;
  const [values, step] = isCoarse ? [blocks, BLOCK * peaks.step] : [peaks.values, peaks.step];
  const heights = new Float32Array(columns);
  for (let column = 0; column < columns; column++) {
    const from = Math.floor((begin + column * columnLength) / step);
    const to = Math.min(values.length, Math.max(from + 1, Math.floor((begin + (column + 1) * columnLength) / step)));
    let highest = 0;
    for (let index = Math.max(0, from); index < to; index++) highest = Math.max(highest, values[index]);
    heights[column] = Math.min(1, highest / loudest);
  }
  return heights;
}

/** How far the samples go above and below zero, from 0 to 1, in each of a row of columns. */
export function excursions(samples: Float32Array, columns: number, scale: number): [Float32Array, Float32Array] {
  const [above, below] = [new Float32Array(columns), new Float32Array(columns)];
  const perColumn = samples.length / columns;
  for (let column = 0; column < columns; column++) {
    const from = Math.floor(column * perColumn);
    for (let index = from; index < Math.max(from + 1, Math.floor((column + 1) * perColumn)); index++) {
      above[column] = Math.min(1, Math.max(above[column], samples[index] / scale));
      below[column] = Math.min(1, Math.max(below[column], -samples[index] / scale));
    }
  }
  return [above, below];
}
