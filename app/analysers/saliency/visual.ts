import { runningQuantile } from '../../signal/running.ts';
import type { Picture, Progress } from '../inputs.ts';
import { normalised, STEP, stepsIn } from './curves.ts';
import { MOTION_INTERVAL, SaliencyMapper } from './saliency-map.ts';

/** Frames are looked at when this share of the interval has passed, so that rounded times lose none. */
const DUE = 0.8;
/** What stands still is mapped at every so many of those looks. */
const LOOKS_PER_STILL = 4;
/** The share of the curve that what stands still gives, were it to vary as much as what moves. */
const STILL_WEIGHT = 0.3;
/** A picture whose maps vary by less than this is calm. About what a hand's wave gives, across a room. */
const LEAST_RANGE = 0.01;
/** A map that varies by less than this is shown cooler. */
const FAINT = 0.03;
/** Of a three-pixel mean, which turn the edges that contrast finds into the things that they outline. */
const BLUR_PASSES = 3;

/** Unlike a mean, this lets a small, strong spot outweigh a faint stir all over. */
function rootMeanSquare(map: Float32Array): number {
  let sum = 0;
  for (let pixel = 0; pixel < map.length; pixel++) sum += map[pixel] * map[pixel];
  return Math.sqrt(sum / map.length);
}

/** The strength of each frame's saliency map, on the recording's own scale. */
export async function visualSaliency(picture: Picture, progress: Progress): Promise<Float32Array> {
  const mapper = new SaliencyMapper(picture);
  const [times, still, moving]: number[][] = [[], [], []];
  let due = 0;
  for await (const frame of picture.frames()) {
    if (frame.begin >= due) {
      frame.draw(mapper.image);
      const looksAgain = times.length % LOOKS_PER_STILL === 0 || frame.end - frame.begin > MOTION_INTERVAL;
      mapper.see(frame.begin, looksAgain);
      times.push(frame.begin);
      still.push(looksAgain ? rootMeanSquare(mapper.still) : still.at(-1)!);
      moving.push(rootMeanSquare(mapper.moving));
      due = frame.begin + DUE * MOTION_INTERVAL;
      progress(frame.begin / picture.duration);
    }
  }
  // A cut changes everything for one look alone, and is no event.
  const lasting = runningQuantile(moving, 1, 0.5);
  let look = 0;
  const strengths = new Float32Array(stepsIn(picture.duration)).map((_, step) => {
    while (times[look + 1] <= (step + 0.5) * STEP) look++;
    return times.length > 0 ? STILL_WEIGHT * still[look] + lasting[look] : 0;
  });
  return normalised(strengths, LEAST_RANGE);
}

/** The maps of a stretch of frames, one byte a pixel. */
export interface SaliencyMaps {
  readonly width: number;
  readonly height: number;
  /** When each frame begins. */
  readonly times: readonly number[];
  readonly maps: readonly Uint8Array[];
}

/** The map of the frame that was seen last, smoothed, as bytes. Its peak is hottest, unless all of it is faint. */
export function heatOf({ still, moving, image: { width, height } }: SaliencyMapper): Uint8Array {
  const map = still.map((level, pixel) => STILL_WEIGHT * level + moving[pixel]);
  for (let pass = 0; pass < BLUR_PASSES; pass++) {
    for (let y = 0; y < height; y++) blurLine(map, y * width, 1, width);
    for (let x = 0; x < width; x++) blurLine(map, x, width, height);
  }
  const [lowest, highest] = [Math.min(...map), Math.max(...map)];
  const range = Math.max(FAINT, highest - lowest);
  return Uint8Array.from(map, (level) => 255 * ((level - lowest) / range) ** 2);
}

function blurLine(map: Float32Array, first: number, stride: number, count: number): void {
  for (let n = 0, at = first, before = map[first]; n < count; n++, at += stride) {
    const here = map[at];
    map[at] = (before + here + (n + 1 < count ? map[at + stride] : here)) / 3;
    before = here;
  }
}
