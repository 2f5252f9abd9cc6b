import { rowCount, type Rows } from '../../../signal/rows.ts';
import { runningMeans } from '../../../signal/running.ts';
import { blockMeans, lessRowMeans, logMagnitudes } from './pooling.ts';
import { FRAMES_PER_STEP } from './steps.ts';

/** Frames on each side of a change: modulation from about 40 Hz down to 2 Hz. */
const SCALES = [1, 2, 4, 8, 16];
/** Changes of log energy below this are lost in any noise. */
const LEAST_CHANGE = 0.03;
/** Ranges of periods, in frames: a flutter or rotor, quick steps or a ring, a clock. */
const PERIODS = [4, 8, 16, 36, 72, 110];
/** Steps on each side in which a rhythm is sought: enough for the longest period to come twice. */
const RHYTHM_REACH = 12;

/** How the log energies of sixteen bands change in time, a row for each step. */
export function modulation(coarse: Rows): Rows[] {
  return SCALES.flatMap((scale) => {
    const change = changes(coarse, scale);
    return [
      logMagnitudes(change, FRAMES_PER_STEP, 2, LEAST_CHANGE),
      // Clicks move all bands together, and rustling or gliding sounds move each in its own way.
      logMagnitudes(blockMeans(change, 1, 8), FRAMES_PER_STEP, 1, LEAST_CHANGE),
      logMagnitudes(lessRowMeans(change), FRAMES_PER_STEP, 8, LEAST_CHANGE),
      abruptness(change, 4),
    ];
  }).concat(rhythm(changes(blockMeans(coarse, 1, 8), 2)));
}

/** The mean of the next `scale` frames less that of the last `scale`: a Haar wavelet. */
function changes(rows: Rows, scale: number): Rows {
  const { data: values, width } = rows;
  const last = rowCount(rows) - 1;
  const data = new Float32Array(values.length);
  const sums = new Float64Array(width);
  for (let frame = -scale; frame <= last; frame++) {
    const entering = Math.min(last, Math.max(0, frame + scale - 1)) * width;
    const crossing = Math.max(0, frame - 1) * width;
    const leaving = Math.max(0, frame - scale - 1) * width;
    for (let band = 0; band < width; band++) {
      sums[band] += values[entering + band] - 2 * values[crossing + band] + values[leaving + band];
      if (frame >= 0) data[frame * width + band] = sums[band] / scale;
    }
  }
  return { data, width };
}

/** From −1 to 1, and high where sound starts faster than it dies away. */
function abruptness({ data: change, width }: Rows, bandsEach: number): Rows {
  const regions = width / bandsEach;
  const sums = new Float32Array((2 * change.length) / bandsEach / FRAMES_PER_STEP);
  for (let frame = 0, at = 0; at < change.length; frame++) {
    for (let region = 0, to = 2 * Math.floor(frame / FRAMES_PER_STEP) * regions; region < regions; region++, to += 2) {
      let mean = 0;
      for (const end = at + bandsEach; at < end; at++) mean += change[at] / bandsEach;
      sums[to] += mean * Math.abs(mean);
      sums[to + 1] += mean * mean + LEAST_CHANGE ** 2;
    }
  }
  const { data: means } = runningMeans({ data: sums, width: 2 * regions }, 3);
  const data = new Float32Array(means.length / 2);
  for (let at = 0; at < data.length; at++) data[at] = means[2 * at] / means[2 * at + 1];
  return { data, width: regions };
}

/** For each column and range of periods, the greatest autocorrelation. */
function rhythm(change: Rows): Rows[] {
  const frames = rowCount(change);
  const steps = frames / FRAMES_PER_STEP;
  const lags = PERIODS.at(-1)!;
  return Array.from({ length: change.width }, (_, column) => {
    const padded = new Float32Array(frames + 2 * lags);
    for (let frame = 0; frame < frames; frame++) padded[lags + frame] = change.data[frame * change.width + column];
    const products = new Float32Array(steps * lags);
    for (let step = 0, at = 0; step < steps; step++) {
      for (let lag = 0; lag < lags; lag++) {
        let sum = 0;
        const first = lags + step * FRAMES_PER_STEP - (lag >> 1);
        for (let frame = first; frame < first + FRAMES_PER_STEP; frame++) sum += padded[frame] * padded[frame + lag];
        products[at++] = sum;
      }
    }
    const { data: means } = runningMeans({ data: products, width: lags }, RHYTHM_REACH);
    const width = PERIODS.length - 1;
    const data = new Float32Array(steps * width);
    for (let step = 0; step < steps; step++) {
      const energy = means[step * lags] + FRAMES_PER_STEP * LEAST_CHANGE ** 2;
      for (let range = 0; range < width; range++) {
        let best = -energy;
        for (let lag = PERIODS[range]; lag < PERIODS[range + 1]; lag++) best = Math.max(best, means[step * lags + lag]);
        data[step * width + range] = Math.min(1, best / energy);
      }
    }
    return { data, width };
  });
}
