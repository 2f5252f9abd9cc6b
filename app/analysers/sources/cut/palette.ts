import { fitMixture, logDensities } from '../../../learning/mixture.ts';
import type { Rows } from '../../../signal/rows.ts';

/** Colours are told apart to this many bits of red, green and blue. */
const BITS = 6;
const DROPPED = 8 - BITS;
const MOST_SAMPLES = 500;
/** In squared levels of brightness and of the two differences, or a flat colour would be a model of no width. */
const LEAST_VARIANCES = Float32Array.of(10 ** 2, 3 ** 2, 3 ** 2);

/** The different colours of a volume, which are a hundred times fewer than its voxels. */
export interface Palette {
  /** Brightness and two differences, which vary far more independently than red, green and blue do. */
  readonly colours: Rows;
  /** For each voxel, the row of its colour. */
  readonly entries: Int32Array;
}

export function paletteOf(rgb: Uint8Array): Palette {
  const entries = new Int32Array(rgb.length / 3);
  const known = new Int32Array(1 << (3 * BITS)).fill(-1);
  const colours: number[] = [];
  for (let voxel = 0; voxel < entries.length; voxel++) {
    const red = rgb[3 * voxel];
    const green = rgb[3 * voxel + 1];
    const blue = rgb[3 * voxel + 2];
    const bin = ((((red >> DROPPED) << BITS) | (green >> DROPPED)) << BITS) | (blue >> DROPPED);
    if (known[bin] < 0)
      known[bin] = colours.push((red + 2 * green + blue) / 4, red - green, (red + green) / 2 - blue) / 3 - 1;
    entries[voxel] = known[bin];
  }
  return { colours: { data: Float32Array.from(colours), width: 3 }, entries };
}

/** Fits a Gaussian mixture to the colours of some voxels, and gives its log density at each colour of the palette. */
export function colourModel(
  { colours, entries }: Palette,
  voxels: readonly number[],
  components: number,
): Float32Array {
  const count = Math.min(MOST_SAMPLES, voxels.length);
  const data = new Float32Array(3 * count);
  for (let sample = 0; sample < count; sample++) {
    const entry = entries[voxels[Math.floor((sample * voxels.length) / count)]];
    data.set(colours.data.subarray(3 * entry, 3 * entry + 3), 3 * sample);
  }
  return logDensities(fitMixture({ data, width: 3 }, components, LEAST_VARIANCES), colours);
}
