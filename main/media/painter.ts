import { AV_PIX_FMT_RGB24, AV_PIX_FMT_YUV420P } from 'node-av/constants';
import type { Frame } from 'node-av/lib';
import type { RgbImage } from '#app/analysers/inputs.ts';
import type { Box } from '#app/annotation/box.ts';
import { Cropper } from './cropper.ts';
import { isUpright, type Geometry } from './geometry.ts';
import { interpolate, type Taps } from './interpolate.ts';
import { Scaler } from './scaler.ts';

const WHOLE: Box = { x: 0, y: 0, width: 1, height: 1 };
/** In a great reduction, each pixel is the mean of this many samples each way, and not of all that it covers. */
const SAMPLES_PER_SIDE = { small: 4, large: 2 };
/** From this many pixels, scaling and converting are twice as quick apart, and colour at half size is detail enough. */
const LARGE_AREA = 192 * 64;
/** Crops start on a whole chroma sample in every pixel format. */
const CROP_ALIGNMENT = 4;
/** Crops grow in steps of this many pixels of the patch, so that a moving face keeps its conversion. */
const PATCH_STEP = 16;

/** One side of a region, along one axis of the stored frame. */
interface Cut {
  /** The stored pixels that are read, and how many pixels of the patch they become. */
  readonly start: number;
  readonly length: number;
  readonly reduced: number;
  /** The place in the patch of each pixel of the target, or NaN outside the picture. */
  readonly places: Float32Array;
}

/** Draws regions of frames as they are displayed. FFmpeg makes a small RGB patch, which is then turned and fitted. */
export class Painter implements Disposable {
  readonly #geometry: Geometry;
  readonly #scaler = new Scaler();
  readonly #cropper = new Cropper();

  constructor(geometry: Geometry) {
    this.#geometry = geometry;
  }

  draw(frame: Frame, target: RgbImage, region: Box = WHOLE): void {
    const { x, y, width, height } = region;
    if (x === 0 && y === 0 && width === 1 && height === 1 && isUpright(this.#geometry)) {
      target.data.set(this.#reduce(frame, target.width, target.height));
      return;
    }
    const { transposed, mirroredX, mirroredY } = this.#geometry;
    const across = cut(x, width, target.width, mirroredX, transposed ? frame.height : frame.width);
    const down = cut(y, height, target.height, mirroredY, transposed ? frame.width : frame.height);
    if (!across || !down) {
      target.data.fill(0);
      return;
    }
    const [columns, rows] = transposed ? [down, across] : [across, down];
    const cropped = this.#cropper.crop(frame, columns.start, rows.start, columns.length, rows.length);
    const patch = this.#reduce(cropped, columns.reduced, rows.reduced);
    const taps = (side: Cut): Taps => ({ ...side, stride: side === columns ? 3 : 3 * columns.reduced });
    interpolate(patch, taps(across), taps(down), target.data);
  }

  #reduce(frame: Frame, width: number, height: number): Uint8Array {
    const isLarge = width * height >= LARGE_AREA;
    const samples = isLarge ? SAMPLES_PER_SIDE.large : SAMPLES_PER_SIDE.small;
    const [sampledWidth, sampledHeight] = [width * samples, height * samples];
    const sampled =
      frame.width >= 2 * sampledWidth && frame.height >= 2 * sampledHeight
        ? this.#scaler.scale(frame, sampledWidth, sampledHeight, AV_PIX_FMT_YUV420P, 'neighbor')
        : frame;
    const method = width > frame.width ? 'bilinear' : 'area';
    const scaled = isLarge ? this.#scaler.scale(sampled, width, height, AV_PIX_FMT_YUV420P, method) : sampled;
    return this.#scaler.scale(scaled, width, height, AV_PIX_FMT_RGB24, method).toBuffer();
  }

  [Symbol.dispose](): void {
    this.#scaler[Symbol.dispose]();
    this.#cropper[Symbol.dispose]();
  }
}

/** Null where the region misses the picture. */
function cut(offset: number, extent: number, count: number, mirrored: boolean, stored: number): Cut | null {
  const low = (mirrored ? 1 - offset - extent : offset) * stored;
  const high = low + extent * stored;
  if (!(high > 0 && low < stored && extent > 0)) return null;
  const step = (extent * stored) / count;
  const whole = low <= 0 && high >= stored;
  const reduction = Math.max(1, whole ? step : Math.floor(step));
  const grain = PATCH_STEP * Math.floor(reduction);
  const needed = Math.min(high, stored) - Math.max(low, 0) + 2 * reduction + CROP_ALIGNMENT;
  const start = Math.max(0, Math.floor((low - reduction) / CROP_ALIGNMENT) * CROP_ALIGNMENT);
  const length = Math.min(stored - start, Math.ceil(needed / grain) * grain);
  const reduced = Math.max(1, Math.round(length / reduction));

  const places = new Float32Array(count);
  for (let index = 0; index < count; index++) {
    const centre = mirrored ? high - (index + 0.5) * step : low + (index + 0.5) * step;
    const place = Math.min(reduced - 1, Math.max(0, ((centre - start) * reduced) / length - 0.5));
    places[index] = centre < 0 || centre > stored ? NaN : place;
  }
  return { start, length, reduced, places };
}
