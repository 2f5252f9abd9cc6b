import { holds } from '../../../annotation/time.ts';
import type { Size } from '../../faces/areas.ts';
import type { RgbImage } from '../../inputs.ts';
import { driftOf, type CarriedStroke, type Stroke } from '../markings.ts';
import { SEED } from './seeds.ts';
import { colourGap, type Volume } from './volume.ts';

/** On another frame, a stroke holds where the colour is within this many levels of the one that was painted over. */
const SAME_COLOUR = 30;
/** The thinnest brush, in pixels, that always covers one. */
const LEAST_RADIUS = 0.75;

/** Marks a stroke among the seeds, on its own frame, which is `painted`, and on those that it speaks for. */
export function paint(volume: Volume, seeds: Uint8Array, stroke: CarriedStroke, painted: RgbImage): void {
  const { picture, width, height, colours } = volume;
  const seed = stroke.kind === 'object' ? SEED.paintedObject : SEED.paintedBackground;
  const pixels = pixelsUnder(stroke, picture);
  volume.times.forEach((time, layer) => {
    if (!holds(stroke, time)) return;
    const drift = driftOf(stroke, time);
    const [right, down] = [
      Math.round(drift.x * picture.width) - volume.x,
      Math.round(drift.y * picture.height) - volume.y,
    ];
    for (const pixel of pixels) {
      const [column, row] = [(pixel % picture.width) + right, Math.floor(pixel / picture.width) + down];
      if (column < 0 || column >= width || row < 0 || row >= height) continue;
      const voxel = (layer * height + row) * width + column;
      if (colourGap(colours, voxel, painted.data, pixel) <= SAME_COLOUR ** 2) seeds[voxel] = seed;
    }
  });
}

function pixelsUnder({ points, radius }: Stroke, { width, height }: Size): Set<number> {
  const pixels = new Set<number>();
  const reach = Math.max(LEAST_RADIUS, radius * height);
  const dab = (x: number, y: number): void => {
    for (let row = Math.max(0, Math.floor(y - reach)); row < Math.min(height, y + reach); row++) {
      for (let column = Math.max(0, Math.floor(x - reach)); column < Math.min(width, x + reach); column++) {
        if (Math.hypot(column + 0.5 - x, row + 0.5 - y) <= reach) pixels.add(row * width + column);
      }
    }
  };
  points.forEach((to, index) => {
    const from = points[index - 1] ?? to;
    const [across, down] = [(to.x - from.x) * width, (to.y - from.y) * height];
    const dabs = Math.max(1, Math.ceil((2 * Math.hypot(across, down)) / reach));
    for (let step = 1; step <= dabs; step++)
      dab(from.x * width + (across * step) / dabs, from.y * height + (down * step) / dabs);
  });
  return pixels;
}
