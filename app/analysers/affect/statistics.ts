import { mean } from '../../learning/vectors.ts';
import { quantile } from '../../signal/levels.ts';
import { rowCount, type Rows } from '../../signal/rows.ts';
import { COLUMNS, FRAME_WIDTH } from './frames.ts';

/** Levels are natural logs of energy. A frame this far under the loud ones (30 dB) is a pause. */
const PAUSE_DEPTH = 7;
const LOUD_QUANTILE = 0.95;
/** A frame that is more periodic than this has a pitch. */
const VOICED = 0.6;
/** With fewer voiced frames than this, all the frames that sound stand in for them. */
const FEWEST_FRAMES = 3;
/** In octaves. Pitch that moves further in one frame has been misheard. */
const LEAP = 0.2;
/** Keeps a correlation with something steady near zero, and not at the mercy of rounding. */
const STEADY = 1e-4;
const QUANTILES = [0.1, 0.25, 0.5, 0.75, 0.9];

/** Six for each column of a frame, then those of melody and rhythm. */
export const STATISTICS = 6 * FRAME_WIDTH + 2 * QUANTILES.length + 9;

export interface Summary {
  /** None depends on the gain. */
  readonly statistics: Float32Array;
  /** Of its loud frames. */
  readonly level: number;
  readonly isVoiced: boolean;
}

/** The long-term statistics of at least one frame. */
export function summarise(frames: Rows): Summary {
  const all = Array.from({ length: rowCount(frames) }, (_, frame) => frame);
  const cell = (frame: number, column: number): number => frames.data[frame * FRAME_WIDTH + column];
  const columnOf = (some: readonly number[], column: number): Float32Array =>
    new Float32Array(some.map((frame) => cell(frame, column)));
  const level = quantile(columnOf(all, COLUMNS.level), LOUD_QUANTILE);
  const sounding = all.filter((frame) => cell(frame, COLUMNS.level) > level - PAUSE_DEPTH);
  const pitched = sounding.filter((frame) => cell(frame, COLUMNS.periodicity) > VOICED);
  const voiced = pitched.length < FEWEST_FRAMES ? sounding : pitched;
  const middle = quantile(columnOf(voiced, COLUMNS.level), 0.5);
  const stressed = voiced.filter((frame) => cell(frame, COLUMNS.level) >= middle);
  const continuing = voiced.filter((frame, at) => voiced[at - 1] === frame - 1);

  const moments = momentsOf(frames, voiced);
  const withoutGain = ({ means }: Moments): Float64Array => means.with(COLUMNS.level, means[COLUMNS.level] - level);
  const octaves = quantilesOf(columnOf(voiced, COLUMNS.octaves));
  const glides = continuing
    .map((frame) => cell(frame, COLUMNS.octaves) - cell(frame - 1, COLUMNS.octaves))
    .filter((glide) => Math.abs(glide) < LEAP);
  const runs = voiced.length - continuing.length;
  const statistics = Float32Array.of(
    ...withoutGain(moments),
    ...withoutGain(momentsOf(frames, stressed)),
    ...moments.deviations,
    ...changesOf(frames, continuing),
    ...correlationsWith(COLUMNS.level, frames, voiced, moments),
    ...correlationsWith(COLUMNS.octaves, frames, voiced, moments),
    ...octaves,
    ...quantilesOf(columnOf(sounding, COLUMNS.level)).map((each) => each - level),
    octaves[4] - octaves[0],
    octaves[3] - octaves[1],
    mean(glides),
    mean(glides.map((glide) => Math.max(0, glide))),
    mean(glides.map((glide) => Math.min(0, glide))),
    mean(glides.map((glide) => Number(glide > 0))),
    pitched.length / sounding.length,
    Math.log(voiced.length / runs),
    runs / sounding.length,
  );
  return { statistics, level, isVoiced: pitched.length >= FEWEST_FRAMES };
}

function quantilesOf(values: Float32Array): number[] {
  return QUANTILES.map((share) => quantile(values, share));
}

interface Moments {
  readonly means: Float64Array;
  readonly deviations: Float64Array;
}

function momentsOf({ data, width }: Rows, some: readonly number[]): Moments {
  const [sums, squares] = [new Float64Array(width), new Float64Array(width)];
  for (const frame of some) {
    for (let column = 0, at = frame * width; column < width; column++, at++) {
      sums[column] += data[at];
      squares[column] += data[at] ** 2;
    }
  }
  const means = sums.map((sum) => sum / some.length);
  return {
    means,
    deviations: squares.map((sum, column) => Math.sqrt(Math.max(0, sum / some.length - means[column] ** 2))),
  };
}

/** How far each column moves, on average, from the frame before to one of these. */
function changesOf({ data, width }: Rows, some: readonly number[]): Float64Array {
  const changes = new Float64Array(width);
  for (const frame of some) {
    for (let column = 0, at = frame * width; column < width; column++, at++) {
      changes[column] += Math.abs(data[at] - data[at - width]) / some.length;
    }
  }
  return changes;
}

/** How each column goes with one of them: whether a voice turns harsher as it gets louder, say. */
function correlationsWith(
  leader: number,
  { data, width }: Rows,
  some: readonly number[],
  { means, deviations }: Moments,
): Float64Array {
  const products = new Float64Array(width);
  for (const frame of some) {
    const lead = data[frame * width + leader] - means[leader];
    for (let column = 0, at = frame * width; column < width; column++, at++) products[column] += lead * data[at];
  }
  return products.map((sum, column) => sum / some.length / (deviations[leader] * deviations[column] + STEADY));
}
