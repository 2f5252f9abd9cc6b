import { lumaOf } from '../../signal/colour.ts';
import { blankImage } from '../../signal/image.ts';
import type { RgbImage } from '../inputs.ts';

/** Pixels in a map: 64 × 36, or as many in another shape. What draws the eye is seldom smaller than one of them. */
const AREA = 64 * 36;
/** The half-widths of two surrounds, in pixels of the map. A pixel is set against the first, and that against the second. */
const SURROUNDS = [2, 8];
/** Changes in brightness of fewer levels than this are noise. */
const NOISE_LEVELS = 3;
/** Levels a pixel. Where the picture is flatter than this, a change in it says little about speed. */
const LEAST_SLOPE = 12;
/** Pixels between two frames, beyond which a gradient cannot measure speed. */
const FASTEST = 2;
/** Change is given as it would be between frames this many microseconds apart. */
export const MOTION_INTERVAL = 80_000;
/** What each feature's contrast is multiplied by, to make a plain case of each about as salient. */
const GAINS = { intensity: 1 / 255, colour: 1 / 255, orientation: 1 / 255, flicker: 1 / 128, motion: 1 / 4 };

/** Turns small pictures, given in order, into maps of what stands out from its surround. */
export class SaliencyMapper {
  /** Draw each frame here, and then call `see`. */
  readonly image: RgbImage;
  /** Of the last frame seen: contrast in intensity, colour and orientation, and in flicker and motion. */
  readonly still: Float32Array;
  readonly moving: Float32Array;
  readonly #feature: Float32Array;
  /** A summed-area table, with a row and a column of zeros before it. */
  readonly #sums: Float32Array;
  readonly #windows: readonly (readonly [Windows, Windows])[];
  #last: { readonly luma: Float32Array; readonly time: number } | null = null;

  constructor({ width, height }: { readonly width: number; readonly height: number }) {
    const scale = Math.sqrt(AREA / (width * height));
    const [columns, rows] = [width, height].map((side) => 2 * Math.max(2, Math.round((side * scale) / 2)));
    this.image = blankImage(columns, rows);
    [this.still, this.moving, this.#feature] = [0, 1, 2].map(() => new Float32Array(columns * rows));
    this.#sums = new Float32Array((columns + 1) * (rows + 1));
    this.#windows = SURROUNDS.map((reach) => [windowsAlong(columns, reach), windowsAlong(rows, reach)]);
  }

  /** Without `looksAgain`, the still map stays as it was, which saves most of the work. */
  see(time: number, looksAgain: boolean = true): void {
    const luma = lumaOf(this.image);
    if (looksAgain) this.#mapStill(luma);
    this.moving.fill(0);
    if (this.#last) this.#mapMoving(luma, this.#last.luma, MOTION_INTERVAL / Math.max(1, time - this.#last.time));
    this.#last = { luma, time };
  }

  #mapStill(luma: Float32Array): void {
    const { still, image } = this;
    const [feature, { data, width }] = [this.#feature, image];
    still.fill(0);
    this.#addContrast(luma, GAINS.intensity, still);
    for (let pixel = 0; pixel < luma.length; pixel++) feature[pixel] = data[3 * pixel] - data[3 * pixel + 1];
    this.#addContrast(feature, GAINS.colour, still);
    for (let pixel = 0; pixel < luma.length; pixel++)
      feature[pixel] = data[3 * pixel + 2] - (data[3 * pixel] + data[3 * pixel + 1]) / 2;
    this.#addContrast(feature, GAINS.colour, still);
    // Upright against level edges, and then one diagonal against the other.
    for (const [one, other] of [
      [1, width],
      [width + 1, width - 1],
    ]) {
      feature.fill(0);
      for (let row = width; row < luma.length - width; row += width) {
        for (let at = row + 1; at < row + width - 1; at++)
          feature[at] = (Math.abs(luma[at + one] - luma[at - one]) - Math.abs(luma[at + other] - luma[at - other])) / 2;
      }
      this.#addContrast(feature, GAINS.orientation / 2, still);
    }
  }

  /** Contrast, not amount: a pan or a fade changes the surround as much as the centre. */
  #mapMoving(luma: Float32Array, before: Float32Array, pace: number): void {
    const [feature, { width }] = [this.#feature, this.image];
    for (let at = 0; at < luma.length; at++)
      feature[at] = Math.max(0, Math.abs(luma[at] - before[at]) - NOISE_LEVELS) * pace;
    this.#addContrast(feature, GAINS.flicker, this.moving);
    // The speed across an edge is the change over the slope.
    for (let row = 0; row < luma.length; row += width) {
      const [up, down] = [row > 0 ? width : 0, row + width < luma.length ? width : 0];
      for (let at = row; at < row + width; at++) {
        const across = luma[Math.min(at + 1, row + width - 1)] - luma[Math.max(at - 1, row)];
        const slope = (Math.abs(across) + Math.abs(luma[at + down] - luma[at - up])) / 2;
        feature[at] = Math.min(FASTEST, feature[at] / (slope + LEAST_SLOPE));
      }
    }
    this.#addContrast(feature, GAINS.motion, this.moving);
  }

  /** Adds to a map how far each centre differs from its surround, averaged over the two scales. */
  #addContrast(feature: Float32Array, gain: number, map: Float32Array): void {
    const { width, height } = this.image;
    const [sums, stride] = [this.#sums, width + 1];
    for (let y = 0; y < height; y++) {
      for (let x = 0, sum = 0, at = (y + 1) * stride + 1; x < width; x++, at++) {
        sum += feature[y * width + x];
        sums[at] = sums[at - stride] + sum;
      }
    }
    const [near, far] = this.#windows;
    for (let y = 0, pixel = 0; y < height; y++) {
      for (let x = 0; x < width; x++, pixel++) {
        const middle = meanOver(sums, stride, near[0], near[1], x, y);
        const outer = meanOver(sums, stride, far[0], far[1], x, y);
        map[pixel] += (gain * (Math.abs(feature[pixel] - middle) + Math.abs(middle - outer))) / 2;
      }
    }
  }
}

/** For each place along one side: where its window begins and ends, cut off at the frame, and one over its length. */
interface Windows {
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly shares: Float32Array;
}

function windowsAlong(length: number, reach: number): Windows {
  const from = Int32Array.from({ length }, (_, place) => Math.max(0, place - reach));
  const to = from.map((_, place) => Math.min(length, place + reach + 1));
  return { from, to, shares: Float32Array.from(from, (begin, place) => 1 / (to[place] - begin)) };
}

function meanOver(sums: Float32Array, stride: number, across: Windows, down: Windows, x: number, y: number): number {
  const top = down.from[y] * stride;
  const bottom = down.to[y] * stride;
  const left = across.from[x];
  const right = across.to[x];
  const sum = sums[bottom + right] - sums[bottom + left] - sums[top + right] + sums[top + left];
  return sum * across.shares[x] * down.shares[y];
}
