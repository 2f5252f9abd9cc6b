import { rowCount, type Rows } from '../../../signal/rows.ts';
import { blockMeans, logMagnitudes } from './pooling.ts';
import { FRAMES_PER_STEP } from './steps.ts';

/** Bands between a peak and the troughs beside it: harmonics, and then resonances. */
const SPACINGS = [1, 2, 4];
/** Ripples in log energy below this are lost in any noise. */
const LEAST_RIPPLE = 0.03;
/** Bands that are pooled. */
const REGION = 8;
/** Frames between two that share no samples, and between two that only a held note joins. */
const [SOON, LATER] = [3, 12];

/** The fine structure of log energies along frequency, and how it lasts and moves, a row for each step. */
export function ripple(logs: Rows): Rows[] {
  const steady = blockMeans(logs, FRAMES_PER_STEP, 1);
  const peaks = peaksOf(logs, 2);
  const energy = likeness(peaks, 0, 0).data;
  const correlation = (lag: number, shift: number): Rows => {
    const products = likeness(peaks, lag, shift);
    const { data } = products;
    for (let at = 0; at < data.length; at++) data[at] = Math.tanh(data[at] / (energy[at] + LEAST_RIPPLE ** 2));
    return products;
  };
  const [rising, falling] = [correlation(SOON, -1), correlation(SOON, 1)];
  return [
    ...SPACINGS.map((spacing) => logMagnitudes(peaksOf(steady, spacing), 1, REGION, LEAST_RIPPLE)),
    logMagnitudes(peaks, FRAMES_PER_STEP, REGION, LEAST_RIPPLE),
    correlation(SOON, 0),
    correlation(LATER, 0),
    { data: rising.data.map((value, at) => Math.abs(value - falling.data[at])), width: rising.width },
  ];
}

/** Each band less the mean of those `spacing` above and below it. */
function peaksOf({ data: logs, width }: Rows, spacing: number): Rows {
  const data = new Float32Array(logs.length);
  for (let start = 0; start < logs.length; start += width) {
    for (let at = start + spacing; at < start + width - spacing; at++) {
      data[at] = logs[at] - (logs[at - spacing] + logs[at + spacing]) / 2;
    }
  }
  return { data, width };
}

/** For each step and quarter of the bands, the mean product of the peaks with those `lag` frames before, `shift` bands up. */
function likeness(peaks: Rows, lag: number, shift: number): Rows {
  const { data: values, width: bands } = peaks;
  const bandsEach = 2 * REGION;
  const width = bands / bandsEach;
  const frames = rowCount(peaks);
  const data = new Float32Array((frames / FRAMES_PER_STEP) * width);
  const back = lag * bands - shift;
  // Frames overlap by more than half, so every other one tells nearly all.
  for (let frame = lag + (lag & 1); frame < frames; frame += 2) {
    for (let region = 0, at = frame * bands; region < width; region++) {
      let sum = 0;
      for (const end = at + bandsEach; at < end; at++) sum += values[at] * values[at - back];
      data[Math.floor(frame / FRAMES_PER_STEP) * width + region] += (2 * sum) / (bandsEach * FRAMES_PER_STEP);
    }
  }
  return { data, width };
}
