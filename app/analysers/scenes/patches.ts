import type { Rows } from '../../signal/rows.ts';
import { colourCells, COLOURS, gradientCells, motionCells, MOTIONS, ORIENTATIONS } from './cells.ts';
import { CELL, type Glimpse } from './glimpse.ts';
import { LINE_DIRECTIONS, lineCells } from './lines.ts';

/** A gradient, in levels a pixel, under which a patch fades to blank rather than being scaled up. */
const FAINT_GRADIENT = 1;
/** The root mean square of a patch's motion under which it is grain, and is left out. */
const LEAST_MOTION = 0.15;

export const CUE_NAMES = ['shape', 'colour', 'lines', 'motion'] as const;
export type CueName = (typeof CUE_NAMES)[number];

/** One way of looking at a picture. Each has its own vocabulary, so that a cue that misleads can be set aside. */
export interface Cue {
  readonly cellsOf: (glimpse: Glimpse) => Rows;
  readonly valuesPerCell: number;
  /** Blocks along the side of a patch. */
  readonly side: number;
  /** For each size of patch, the cells along the side of a block, and between one patch and the next. */
  readonly sizes: readonly (readonly [block: number, stride: number])[];
  /** Changes a patch in place, and says whether it is kept. */
  readonly finish: (patch: Float32Array) => boolean;
  /** How many principal components, Gaussians and atoms describe its patches. */
  readonly dimensions: number;
  readonly gaussians: number;
  readonly atoms: number;
}

export const CUES: Readonly<Record<CueName, Cue>> = {
  shape: {
    cellsOf: gradientCells,
    valuesPerCell: ORIENTATIONS,
    side: 4,
    sizes: [
      [1, 1],
      [2, 2],
    ],
    finish: takeRootShares,
    dimensions: 32,
    gaussians: 64,
    atoms: 256,
  },
  colour: {
    cellsOf: colourCells,
    valuesPerCell: COLOURS,
    side: 2,
    sizes: [[1, 2]],
    finish: () => true,
    dimensions: 8,
    gaussians: 16,
    atoms: 64,
  },
  lines: {
    cellsOf: lineCells,
    valuesPerCell: LINE_DIRECTIONS,
    side: 2,
    sizes: [[1, 1]],
    finish: (patch) => patch.some((value) => value > 0),
    dimensions: 4,
    gaussians: 32,
    atoms: 16,
  },
  motion: {
    cellsOf: motionCells,
    valuesPerCell: MOTIONS,
    side: 2,
    sizes: [[1, 1]],
    finish: (patch) => patch.reduce((sum, value) => sum + value * value, 0) > patch.length * LEAST_MOTION ** 2,
    dimensions: 8,
    gaussians: 32,
    atoms: 64,
  },
};

export const PLACE_WIDTH = 2;

export interface Patches {
  readonly values: Rows;
  /** The middle of each, across and down, from 0 to 1. */
  readonly places: Rows;
}

export function patchWidth({ side, valuesPerCell }: Cue): number {
  return side * side * valuesPerCell;
}

/** Patches on a dense grid. */
export function patchesOf(glimpse: Glimpse, cue: Cue): Patches {
  const [across, down] = [glimpse.image.width / CELL, glimpse.image.height / CELL];
  const { side, valuesPerCell: depth } = cue;
  const cells = cue.cellsOf(glimpse).data;
  const width = patchWidth(cue);
  const values = new Float32Array(across * down * cue.sizes.length * width);
  const places: number[] = [];
  let filled = 0;
  for (const [block, stride] of cue.sizes) {
    const reach = side * block;
    const share = 1 / block ** 2;
    for (let top = 0; top + reach <= down; top += stride) {
      for (let left = 0; left + reach <= across; left += stride) {
        const patch = values.subarray(filled, filled + width).fill(0);
        for (let row = 0; row < reach; row++) {
          for (let column = 0, from = ((top + row) * across + left) * depth; column < reach; column++) {
            const to = (((row / block) | 0) * side + ((column / block) | 0)) * depth;
            for (let at = to; at < to + depth; at++) patch[at] += share * cells[from++];
          }
        }
        if (!cue.finish(patch)) continue;
        filled += width;
        places.push((left + reach / 2) / across, (top + reach / 2) / down);
      }
    }
  }
  return {
    values: { data: values.subarray(0, filled), width },
    places: { data: Float32Array.from(places), width: PLACE_WIDTH },
  };
}

/** Takes away contrast. By the root, the distance between two patches is Hellinger's, and no one hard edge rules it. */
function takeRootShares(patch: Float32Array): boolean {
  let total = (FAINT_GRADIENT * patch.length) / ORIENTATIONS;
  for (let at = 0; at < patch.length; at++) total += patch[at];
  for (let at = 0; at < patch.length; at++) patch[at] = Math.sqrt(patch[at] / total);
  return true;
}
