import type { Box } from '../../../annotation/box.ts';
import { quantile } from '../../../signal/levels.ts';
import { smoothed } from '../../../signal/synchrony.ts';
import type { Point } from '../../../signal/warp.ts';
import { around, toBox } from '../../faces/areas.ts';
import { FURTHEST_OFFSET, STRIDE, synchroniesOf, type Candidate, type Cue } from './candidate.ts';
import { CELL, type Flow } from './dense-flow.ts';
import { blankGrid, blur, halved, peaksOf, type Grid } from './grid.ts';

/** A bow or a shaker: it sounds while it moves. */
const STIRRING: Cue = { weight: 8, even: 0.75 };
/** A hand on a key, or a ball: it sounds as it suddenly stops or turns back. */
const STRIKING: Cue = { weight: 8, even: 0.75 };

/** Levels of change from step to step that are only noise. */
const NOISE = 2;
const MOST_CELLS = 4000;
/** The radius in which a thing's motion is gathered, as a share of the side of a square as large as the picture. */
const WINDOW = 0.18;
/** The mean change in a window, in levels, that is as good as rest. */
const REST = 0.1;
/** Things are looked for at every so many steps, and so many are followed. */
const [SEARCH_STEPS, MOST_EACH_SEARCH, MOST_MOVERS] = [4, 3, 10];
const SHIFTS = 3;
/** Steps over which a box is steadied. */
const STEADYING = 0.6;
/** A box reaches this many deviations of the motion from its centre. */
const BOX_DEVIATIONS = 1.7;

/** The motion in a window: how much, where, and how widely spread each way. In cells. */
interface Blob extends Point {
  readonly mass: number;
  readonly across: number;
  readonly down: number;
}

/** Things that move as a whole, followed by their motion alone. `amplitude` begins `FURTHEST_OFFSET` before the changes. */
export function moversOf(changes: readonly Grid[], amplitude: Float32Array): Candidate[] {
  const radius = WINDOW * Math.sqrt(changes[0].values.length);
  const paths: Blob[][] = [];
  for (const start of startsOf(changes, radius)) {
    const isKnown = paths.some(
      (path) => Math.hypot(path[start.step].x - start.x, path[start.step].y - start.y) < radius / 2,
    );
    if (!isKnown && paths.length < MOST_MOVERS) paths.push(followed(changes, start, radius));
  }
  const level = smoothed(amplitude, STRIDE);
  const loudness = centredAbout(level.map(Math.sqrt), FURTHEST_OFFSET);
  const onsets = centredAbout(
    smoothed(
      level.map((each, at) => Math.max(0, (level[at + STRIDE] ?? each) - each)),
      STRIDE / 2,
    ),
    FURTHEST_OFFSET,
  );
  return paths.flatMap((path) => {
    const boxes = boxesOf(path, changes[0]);
    const stir = Float32Array.from(path, ({ mass }) => Math.sqrt(mass + REST));
    const halts = stir.map((each, step) => Math.max(0, each - (stir[step + 1] ?? each)));
    const mean = path.reduce((sum, { mass }) => sum + mass, 0) / path.length;
    const prior = 2 * Math.min(0, Math.log(mean / REST));
    return [
      { cue: STIRRING, motion: centredAbout(smoothed(stir, 1), 0), sound: loudness },
      { cue: STRIKING, motion: centredAbout(smoothed(halts, 1), 0), sound: onsets },
      { cue: STRIKING, motion: centredAbout(smoothed(swervesOf(path), 1), 0), sound: onsets },
    ].map(({ cue, motion, sound }) => ({ cue, boxes, motion, prior, synchronies: synchroniesOf(motion, sound) }));
  });
}

/** How sharply a path's velocity changes at each step, squared so that a bounce stands out from a fall. */
function swervesOf(path: readonly Blob[]): Float32Array {
  return Float32Array.from(path, ({ x, y }, step) => {
    const [before, after] = [path[step - 1], path[step + 1]];
    return before && after ? (before.x - 2 * x + after.x) ** 2 + (before.y - 2 * y + after.y) ** 2 : 0;
  });
}

/** Less the mean of all but a margin at each end. */
function centredAbout(values: Float32Array, margin: number): Float32Array {
  const inner = values.subarray(margin, values.length - margin);
  const mean = inner.reduce((sum, value) => sum + value, 0) / inner.length;
  return values.map((value) => value - mean);
}

/** How much each cell of a picture changes in a step, once the camera's own motion, the median of the flow, is undone. */
export function changeBetween({ values: before }: Grid, after: Grid, flow: Flow): Grid {
  const { width, height } = after;
  const [x, y] = [flow.across, flow.down].map(
    ({ values }) => (quantile(values, 0.5) * width) / (CELL * flow.across.width),
  );
  const [right, lower] = [Math.floor(x), Math.floor(y)];
  const [across, down] = [x - right, y - lower];
  let change = blankGrid(after);
  const [{ values }, moved] = [change, after.values];
  for (let row = Math.max(0, -lower); row < Math.min(height, height - 1 - lower); row++) {
    for (let column = Math.max(0, -right); column < Math.min(width, width - 1 - right); column++) {
      const at = (row + lower) * width + column + right;
      const upper = moved[at] + across * (moved[at + 1] - moved[at]);
      const under = moved[at + width] + across * (moved[at + width + 1] - moved[at + width]);
      values[row * width + column] = Math.max(
        0,
        Math.abs(upper + down * (under - upper) - before[row * width + column]) - NOISE,
      );
    }
  }
  while (change.values.length > MOST_CELLS) change = halved(change);
  return change;
}

/** Where and when motion gathers, the greatest first. */
function startsOf(changes: readonly Grid[], radius: number): (Blob & { step: number })[] {
  const starts = changes.flatMap((change, step) => {
    if (step % SEARCH_STEPS !== 1) return [];
    const coarse = blur(blur(halved(change)));
    return peaksOf(coarse, REST)
      .slice(0, MOST_EACH_SEARCH)
      .map((peak) => ({
        ...settled(change, { x: 2 * (peak % coarse.width) + 1, y: 2 * Math.floor(peak / coarse.width) + 1 }, radius),
        step,
      }));
  });
  return starts.sort((first, second) => second.mass - first.mass);
}

function followed(changes: readonly Grid[], start: Blob & { step: number }, radius: number): Blob[] {
  const path = changes.map((): Blob => start);
  for (let step = start.step + 1; step < path.length; step++)
    path[step] = settled(changes[step], path[step - 1], radius);
  for (let step = start.step - 1; step >= 0; step--) path[step] = settled(changes[step], path[step + 1], radius);
  return path;
}

/** Mean shift: the window moves to the centre of the motion that it holds, and stays where it holds none. */
function settled({ width, height, values }: Grid, from: Point, radius: number): Blob {
  const area = (Math.PI * radius ** 2) / 2;
  let blob = { x: from.x, y: from.y, mass: 0, across: 0, down: 0 };
  for (let shift = 0; shift < SHIFTS; shift++) {
    let [mass, right, lower, across, down] = [0, 0, 0, 0, 0];
    for (let row = Math.max(0, Math.floor(blob.y - radius)); row < Math.min(height, blob.y + radius); row++) {
      for (let column = Math.max(0, Math.floor(blob.x - radius)); column < Math.min(width, blob.x + radius); column++) {
        const x = column + 0.5 - blob.x;
        const y = row + 0.5 - blob.y;
        const weight = values[row * width + column] * Math.max(0, 1 - ((x * x + y * y) / radius ** 2) ** 2);
        mass += weight;
        right += weight * x;
        lower += weight * y;
        across += weight * x * x;
        down += weight * y * y;
      }
    }
    const held = mass + REST * area;
    blob = {
      x: blob.x + right / held,
      y: blob.y + lower / held,
      mass: mass / area,
      across: across / held,
      down: down / held,
    };
  }
  return blob;
}

function boxesOf(path: readonly Blob[], cells: Grid): Box[] {
  const total = path.reduce((sum, { mass }) => sum + mass, Number.EPSILON);
  const [width, height] = (['across', 'down'] as const).map((axis) =>
    Math.max(1, 2 * BOX_DEVIATIONS * Math.sqrt(path.reduce((sum, blob) => sum + blob.mass * blob[axis], 0) / total)),
  );
  const [xs, ys] = (['x', 'y'] as const).map((axis) =>
    smoothed(
      Float32Array.from(path, (blob) => blob[axis]),
      STEADYING,
    ),
  );
  return path.map((_, step) => toBox(around({ x: xs[step], y: ys[step] }, width, height), cells));
}
