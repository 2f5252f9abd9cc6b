import type { Box } from '../../../annotation/box.ts';
import { rises, smoothed } from '../../../signal/synchrony.ts';
import type { Point } from '../../../signal/warp.ts';
import { toBox } from '../../faces/areas.ts';
import type { RgbImage } from '../../inputs.ts';
import { bestEvidence, STRIDE, synchroniesOf, type Candidate, type Cue } from './candidate.ts';
import { CELL } from './dense-flow.ts';

import { FORMANTS, type Hearing } from './listen.ts';
import { outlineAround } from './outline.ts';
import { SIGN, SIGNS, type Signs } from './signs.ts';

/** A mouth: it opens as the sound swells. */
export const OPENING: Cue = { weight: 8, even: 0.33 };
/** The blur of the sound and of the motion, in their own steps. Syllables survive it. */
const [SOUND_BLUR, MOTION_BLUR] = [2, 0.6];

/**
 * How a cell's mean signs bear on its being a mouth, fitted on talkers and on television. With d the logarithm of a sign and its `floor`
 * over its `usual` value, each adds `slope × d + bend × d²` to the log odds.
 */
const TRAITS = [
  { sign: SIGN.opening, floor: 0.02, usual: 0.37, slope: 1.1, bend: -0.2 },
  { sign: SIGN.change, floor: 0.002, usual: 0.019, slope: 2.6, bend: -0.2 },
  { sign: SIGN.upright, floor: 0.005, usual: 0.038, slope: -1.3, bend: -2.3 },
  { sign: SIGN.level, floor: 0.005, usual: 0.057, slope: 1.65, bend: -1 },
  { sign: SIGN.shear, floor: 0.02, usual: 0.22, slope: -0.6, bend: -1.4 },
  { sign: SIGN.speed, floor: 0.05, usual: 0.37, slope: 0.7, bend: -0.2 },
];
/** Lips and skin of every shade have at least this excess of red over green, which adds these log odds. */
const WARMTH = { excess: 0.08, odds: 2.1, gloom: 30 };
/** Log odds: of a cell with the usual signs and no warmth, the most that signs can give, and the least worth trying. */
const LIKENESS = { usual: -5, most: 2.2, least: -8 };
/** So many cells of each scale are tried against the sound, and so many of all are kept. */
const [MOST_TRIED, MOST_KEPT] = [400, 18];
/** Of the cells within this many of one that is kept, no other is. */
const KEPT_APART = 1.5;
/** So many are kept within this share of the picture's height, or one lively mouth would leave no room for another. */
const CROWD = { most: 6, reach: 0.18 };

/** Places that open and close, each followed as its surroundings move. `steps` has the signs at each scale, finest first. */
export function openingsOf(steps: readonly (readonly Signs[])[], middle: RgbImage, { formants }: Hearing): Candidate[] {
  const swells = formants.map((band) => rises(smoothed(band, SOUND_BLUR), STRIDE));
  const sound = swells[0].map((_, at) =>
    FORMANTS.reduce((sum, { weight }, band) => sum + weight * swells[band][at], 0),
  );
  const scales = steps[0].map((_, scale) => steps.map((signs) => signs[scale]));

  const tried = scales.flatMap((signs, scale) => {
    const likeness = likenessOf(meanSigns(signs), signs[0], middle);
    const cells = [...likeness.keys()].filter((cell) => likeness[cell] > LIKENESS.least);
    return cells
      .sort((first, second) => likeness[second] - likeness[first])
      .slice(0, MOST_TRIED)
      .map((cell) => {
        const { motion, path } = traced(signs, cell);
        const candidate = {
          cue: OPENING,
          motion,
          synchronies: synchroniesOf(motion, sound),
          prior: Math.min(LIKENESS.most, likeness[cell]),
        };
        const [start, side] = [path[signs.length >> 1], CELL * 2 ** scale];
        return {
          candidate,
          evidence: bestEvidence(candidate),
          side,
          path,
          start,
          place: { x: (start.x + 0.5) * side, y: (start.y + 0.5) * side },
        };
      });
  });

  const kept: typeof tried = [];
  for (const each of tried.sort((first, second) => second.evidence - first.evidence)) {
    const within = (reach: number): typeof kept =>
      kept.filter(({ place }) => Math.hypot(place.x - each.place.x, place.y - each.place.y) < reach);
    const isNew = !within(KEPT_APART * each.side).some(({ side }) => side === each.side);
    if (kept.length < MOST_KEPT && isNew && within(CROWD.reach * middle.height).length < CROWD.most) kept.push(each);
  }
  return kept.map(({ candidate, side, path, start, place }) => {
    const outline = outlineAround(middle, place);
    const placed = ({ x, y }: Point): Box =>
      toBox({ ...outline, x: outline.x + (x - start.x) * side, y: outline.y + (y - start.y) * side }, middle);
    return { ...candidate, boxes: path.map(placed) };
  });
}

/** Visits the cell that a cell of the middle step has been carried to, or came from, at every step. */
function follow(
  signs: readonly Signs[],
  xs: Float32Array,
  ys: Float32Array,
  visit: (step: number, cells: Int32Array) => void,
): void {
  const { width, height } = signs[0];
  const [middle, cells] = [signs.length >> 1, new Int32Array(xs.length)];
  const [startXs, startYs] = [xs.slice(), ys.slice()];
  for (const direction of [1, -1]) {
    xs.set(startXs);
    ys.set(startYs);
    for (let step = middle; step >= 0 && step < signs.length; step += direction) {
      const [across, down] = [signs[step].carriage.across.values, signs[step].carriage.down.values];
      for (let index = 0; index < cells.length; index++) {
        cells[index] =
          Math.max(0, Math.min(height - 1, (ys[index] + 0.5) | 0)) * width +
          Math.max(0, Math.min(width - 1, (xs[index] + 0.5) | 0));
      }
      if (step !== middle || direction > 0) visit(step, cells);
      for (let index = 0; index < cells.length; index++) {
        const row = (cells[index] / width) | 0;
        const parent = (row >> 1) * (width >> 1) + ((cells[index] - row * width) >> 1);
        xs[index] += (direction * across[parent]) / CELL;
        ys[index] += (direction * down[parent]) / CELL;
      }
    }
  }
}

/** For each cell of the middle step, the mean size of each sign along its path. */
function meanSigns(signs: readonly Signs[]): Float32Array {
  const { width, height } = signs[0];
  const means = new Float32Array(SIGNS * width * height);
  const xs = new Float32Array(width * height).map((_, cell) => cell % width);
  const ys = xs.map((_, cell) => Math.floor(cell / width));
  follow(signs, xs, ys, (step, cells) => {
    const { values } = signs[step];
    for (let cell = 0, at = 0; cell < cells.length; cell++) {
      for (let sign = 0, from = SIGNS * cells[cell]; sign < SIGNS; sign++) means[at++] += Math.abs(values[from + sign]);
    }
  });
  return means.map((sum) => sum / signs.length);
}

function traced(signs: readonly Signs[], cell: number): { motion: Float32Array; path: Point[] } {
  const [xs, ys] = [Float32Array.of(cell % signs[0].width), Float32Array.of(Math.floor(cell / signs[0].width))];
  const [openings, path] = [new Float32Array(signs.length), signs.map((): Point => ({ x: 0, y: 0 }))];
  follow(signs, xs, ys, (step, cells) => {
    openings[step] = signs[step].values[SIGNS * cells[0] + SIGN.opening];
    path[step] = { x: xs[0], y: ys[0] };
  });
  return { motion: smoothed(openings, MOTION_BLUR), path };
}

/** For each cell, the log odds that it moves as a mouth does. */
function likenessOf(means: Float32Array, { width, height }: Signs, image: RgbImage): Float32Array {
  const side = image.width / width;
  const warmth = new Float32Array(width * height).map((_, cell) => {
    const at = 3 * ((Math.floor(cell / width) + 0.5) * side * image.width + ((cell % width) + 0.5) * side);
    const excess = (image.data[at] - image.data[at + 1]) / (image.data[at] + image.data[at + 1] + WARMTH.gloom);
    return Math.max(0, Math.min(1, excess / WARMTH.excess));
  });
  // In a grey film nothing is warm, which says nothing against a mouth.
  const isGrey = !warmth.includes(1);
  return warmth.map((share, cell) => {
    let odds = LIKENESS.usual + WARMTH.odds * (isGrey ? 1 : share);
    for (const { sign, floor, usual, slope, bend } of TRAITS) {
      const distance = Math.log((means[SIGNS * cell + sign] + floor) / usual);
      odds += distance * (slope + bend * distance);
    }
    return odds;
  });
}
