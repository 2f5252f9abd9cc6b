import { lumaOf } from '../../../signal/colour.ts';
import type { Volume } from './volume.ts';

/** K: the synchrony, in levels a frame at full loudness, at which diffusion is halved. */
const HALVING_SYNCHRONY = 0.7;
/** The longest step at which the explicit scheme is stable in three dimensions. */
const STEP = 1 / 6;
/** Enough to blur over two pixels and two frames. */
const ITERATIONS = 10;
/** Levels a frame that are only noise. */
const MOTION_FLOOR = 2;
export const FULL_COHERENCE = 255;

/**
 * How much of each voxel's motion survives a diffusion that spares only what moves with the sound. `loudness` is for
 * each frame and `focus` for each voxel, both from 0 to 1.
 */
export function coherenceOf(volume: Volume, loudness: Float32Array, focus: Float32Array): Uint8Array {
  const luma = lumaOf({ ...volume, data: volume.colours });
  const before = motionOf(volume, luma);
  const after = motionOf(volume, diffused(volume, luma, conductanceOf(volume, before, loudness, focus)));
  const coherence = new Uint8Array(luma.length);
  for (let voxel = 0; voxel < luma.length; voxel++) {
    coherence[voxel] = FULL_COHERENCE * Math.min(1, after[voxel] / (before[voxel] + MOTION_FLOOR));
  }
  return coherence;
}

/** The size of the temporal derivative, to the frames before and after, smoothed over the nearest pixels against noise. */
function motionOf({ width, height }: Volume, luma: Float32Array): Float32Array {
  const [plane, count] = [width * height, luma.length];
  const change = new Float32Array(count + 2 * width);
  for (let voxel = 0; voxel + plane < count; voxel++) {
    const half = Math.abs(luma[voxel + plane] - luma[voxel]) / 2;
    change[width + voxel] += half;
    change[width + voxel + plane] += half;
  }
  const motion = new Float32Array(count);
  for (let voxel = 0, at = width; voxel < count; voxel++, at++) {
    motion[voxel] = (change[at] + change[at - 1] + change[at + 1] + change[at - width] + change[at + width]) / 5;
  }
  return motion;
}

/** D = 1 / (1 + s² / K²), times the step. */
function conductanceOf(
  volume: Volume,
  motion: Float32Array,
  loudness: Float32Array,
  focus: Float32Array,
): Float32Array {
  const plane = volume.width * volume.height;
  const conductance = new Float32Array(motion.length);
  loudness.forEach((energy, layer) => {
    for (let voxel = layer * plane; voxel < (layer + 1) * plane; voxel++) {
      const synchrony = (energy * motion[voxel] * focus[voxel]) / HALVING_SYNCHRONY;
      conductance[voxel] = STEP / (1 + synchrony * synchrony);
    }
  });
  return conductance;
}

/** Each voxel moves towards its six neighbours. Beyond a side of the volume it meets itself. */
function diffused({ width, height, depth }: Volume, luma: Float32Array, conductance: Float32Array): Float32Array {
  const plane = width * height;
  let [now, next] = [luma.slice(), new Float32Array(luma.length)];
  for (let iteration = 0; iteration < ITERATIONS; iteration++, [now, next] = [next, now]) {
    for (let line = 0; line < height * depth; line++) {
      const up = line % height > 0 ? width : 0;
      const down = line % height < height - 1 ? width : 0;
      const earlier = line >= height ? plane : 0;
      const later = line < height * (depth - 1) ? plane : 0;
      const last = (line + 1) * width - 1;
      for (let voxel = line * width, left = now[voxel]; voxel <= last; voxel++) {
        const own = now[voxel];
        const around = now[voxel - up] + now[voxel + down] + now[voxel - earlier] + now[voxel + later];
        next[voxel] = own + conductance[voxel] * (around + left + (voxel < last ? now[voxel + 1] : own) - 6 * own);
        left = own;
      }
    }
  }
  return now;
}
