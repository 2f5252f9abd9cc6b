import { seeded } from '../../../learning/random.ts';
import { FULL_COHERENCE } from './coherence.ts';
import { AT_SOURCE, type Territory } from './territory.ts';
import type { Volume } from './volume.ts';

/** What may be known of a voxel before the cut. Seeds are likely, and what a person painted is certain. */
export const SEED = { none: 0, object: 1, background: 2, paintedObject: 3, paintedBackground: 4 } as const;

/** The share of a source's territory that is seeded as object, if so much is coherent. */
const OBJECT_SHARE = 0.005;
const LEAST_COHERENCE = 0.5 * FULL_COHERENCE;
/** A frame with less of the full loudness is silent. */
const LEAST_LOUDNESS = 0.1;
/** The share of voxels that are drawn for background. Those within a source's reach are put back. */
const BACKGROUND_SHARE = 0.01;

/** Object where coherence is highest, and background at random: low coherence says nothing. */
export function placeSeeds(
  volume: Volume,
  territory: Territory,
  coherence: Uint8Array,
  loudness: Float32Array,
): Uint8Array {
  const { remoteness, owners, focus } = territory;
  const plane = volume.width * volume.height;
  const seeds = new Uint8Array(coherence.length);
  for (const voxel of scattered(seeds.length, BACKGROUND_SHARE * seeds.length)) {
    if (remoteness[voxel] >= 1) seeds[voxel] = SEED.background;
  }
  const extents = new Int32Array(256);
  const coherent: number[] = [];
  for (let voxel = 0; voxel < seeds.length; voxel++) {
    if (remoteness[voxel] < 1) extents[owners[voxel]]++;
    const isCoherent = coherence[voxel] >= LEAST_COHERENCE && focus[voxel] >= AT_SOURCE;
    if (isCoherent && loudness[Math.floor(voxel / plane)] >= LEAST_LOUDNESS) coherent.push(voxel);
  }
  for (const [owner, voxels] of Map.groupBy(coherent, (voxel) => owners[voxel])) {
    voxels.sort((first, second) => coherence[second] - coherence[first]);
    for (const voxel of voxels.slice(0, Math.ceil(OBJECT_SHARE * extents[owner]))) seeds[voxel] = SEED.object;
  }
  return seeds;
}

/** Some of `total` voxels, drawn at random and the same every time. */
export function scattered(total: number, count: number): number[] {
  const random = seeded(count);
  return Array.from({ length: count }, () => Math.floor(random() * total));
}
