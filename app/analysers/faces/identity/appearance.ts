import { unit } from '../../../learning/vectors.ts';
import { colourHistogram, lumaOf } from '../../../signal/colour.ts';
import type { RgbImage } from '../../inputs.ts';
import { ALIGNED_SIDE, type Recogniser } from './recogniser.ts';

/** What each cue counts for in the cosine. */
const SHARES = { features: 0.8, colours: 0.2 };
/** The part of an aligned face that is face, in pixels, and the side of the cells that it is read in. */
const GRID = { left: 21, top: 16, columns: 5, rows: 6, cell: 14 };
const DIRECTIONS = 8;
/** Edges are measured across twice this many pixels, which small and large faces resolve alike. */
const EDGE_REACH = 2;
/** The rows of an aligned face that hold hair and brow, then eyes and cheeks, then mouth and chin. */
const BANDS = [0, 36, 76, ALIGNED_SIDE];
const BAND_WEIGHTS = BANDS.slice(1).map((bottom, band) =>
  Float32Array.from({ length: ALIGNED_SIDE ** 2 }, (_, pixel) => {
    const [x, y] = [pixel % ALIGNED_SIDE, Math.floor(pixel / ALIGNED_SIDE)];
    const inBand = y >= BANDS[band] && y < bottom && Math.abs(x - ALIGNED_SIDE / 2) < 28;
    // One pixel in four is plenty for a histogram.
    return Number(inBand && x % 2 === 0 && y % 2 === 0);
  }),
);

/** Tells people apart with no model, by their features and colouring. It holds for one pose and light, so clothes count for much. */
export const BY_APPEARANCE: Recogniser = {
  samePerson: 0.81,
  maybeSamePerson: 0.45,
  trustInContext: 0.6,
  async describe(aligned) {
    const colours = BAND_WEIGHTS.flatMap((weights) => [...colourHistogram(aligned, weights)].map(Math.sqrt));
    const part = (vector: Float32Array, share: number): Float32Array =>
      unit(vector).map((value) => value * Math.sqrt(share));
    return unit(
      Float32Array.of(
        ...part(edgeDirections(aligned), SHARES.features),
        ...part(Float32Array.from(colours), SHARES.colours),
      ),
    );
  },
};

/** For each cell of the face, how far its edges favour each direction. */
function edgeDirections(aligned: RgbImage): Float32Array {
  const luma = lumaOf(aligned);
  const cells = Array.from({ length: GRID.columns * GRID.rows }, () => new Float32Array(DIRECTIONS));
  for (let y = 0; y < GRID.rows * GRID.cell; y++) {
    for (let x = 0; x < GRID.columns * GRID.cell; x++) {
      const pixel = (GRID.top + y) * ALIGNED_SIDE + GRID.left + x;
      const across = luma[pixel + EDGE_REACH] - luma[pixel - EDGE_REACH];
      const down = luma[pixel + EDGE_REACH * ALIGNED_SIDE] - luma[pixel - EDGE_REACH * ALIGNED_SIDE];
      const strength = Math.sqrt(across * across + down * down);
      const direction = (Math.atan2(down, across) / (2 * Math.PI) + 1) * DIRECTIONS;
      const cell = cells[Math.floor(y / GRID.cell) * GRID.columns + Math.floor(x / GRID.cell)];
      cell[Math.floor(direction) % DIRECTIONS] += strength * (1 - (direction % 1));
      cell[(Math.floor(direction) + 1) % DIRECTIONS] += strength * (direction % 1);
    }
  }
  return Float32Array.from(
    cells.flatMap((cell) => {
      const roots = unit(cell.map(Math.sqrt));
      const mean = roots.reduce((sum, root) => sum + root, 0) / DIRECTIONS;
      return [...roots].map((root) => root - mean);
    }),
  );
}
