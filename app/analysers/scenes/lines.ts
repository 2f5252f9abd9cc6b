import type { Rows } from '../../signal/rows.ts';
import type { RgbImage } from '../inputs.ts';
import { CELL, type Glimpse } from './glimpse.ts';

/** Upright, and level. */
export const LINE_DIRECTIONS = 2;
/** A line runs for this share of the picture at least: a little less than the side of one pane in four. */
const SHORTEST_LINE = 0.45;
/** Its step must be this sharp on average, where 0.5 is three times the steps on either side. */
const LEAST_SHARPNESS = 0.5;
/** How far to each side a step is compared, in pixels. Scaling smears it over the nearer ones. */
const ASIDE = 2;
/** A step of this many levels, over the three colours, may be grain. */
const GRAIN = 6;

/**
 * How strongly a long straight edge crosses each cell, such as the seam of a split screen or the rim of a caption.
 * Small patches cannot tell these from any other edge.
 */
export function lineCells({ image }: Glimpse): Rows {
  const { width, height } = image;
  const data = new Float32Array(((width * height) / CELL ** 2) * LINE_DIRECTIONS);
  const directions = [
    { lines: width, length: height, across: 1, along: width },
    { lines: height, length: width, across: width, along: 1 },
  ];
  directions.forEach(({ lines, length, across, along }, direction) => {
    const steps = stepsIn(image, across);
    const run = Math.round(SHORTEST_LINE * length);
    const totals = new Float32Array(length + 1);
    for (let line = ASIDE + 1; line < lines - ASIDE; line++) {
      for (let place = 0, pixel = line * across; place < length; place++, pixel += along) {
        const beside = (steps[pixel - ASIDE * across] + steps[pixel + ASIDE * across]) / 2;
        totals[place + 1] = totals[place] + Math.max(0, (steps[pixel] - beside) / (steps[pixel] + beside + GRAIN));
      }
      for (let first = 0; first + run <= length; first++) {
        const strength = (totals[first + run] - totals[first]) / run - LEAST_SHARPNESS;
        for (let place = first; strength > 0 && place < first + run; place++) {
          const pixel = line * across + place * along;
          const cell = ((pixel / width / CELL) | 0) * (width / CELL) + (((pixel % width) / CELL) | 0);
          const at = cell * LINE_DIRECTIONS + direction;
          data[at] = Math.max(data[at], strength);
        }
      }
    }
  });
  return { data, width: LINE_DIRECTIONS };
}

/** How much each pixel differs from the one that lies `back` pixels before it. */
function stepsIn({ data }: RgbImage, back: number): Float32Array {
  const steps = new Float32Array(data.length / 3);
  for (let pixel = back; pixel < steps.length; pixel++) {
    for (let at = 3 * pixel; at < 3 * pixel + 3; at++) steps[pixel] += Math.abs(data[at] - data[at - 3 * back]);
  }
  return steps;
}
