import { micros, type Micros } from '../../annotation/time.ts';
import type { Curve } from '../../annotation/track.ts';
import { quantile } from '../../signal/levels.ts';

/** Every saliency curve has 25 values a second. Value n stands for the step that begins at n × STEP. */
export const STEP: Micros = micros(40_000);

export const MODALITIES = ['audio', 'visual', 'text'] as const;
export type Modality = (typeof MODALITIES)[number];
export type Weights = Readonly<Record<Modality, number>>;
export const EQUAL_WEIGHTS: Weights = { audio: 1, visual: 1, text: 1 };

/** Finer than a lane can show, and short in the project file. */
const LEVELS = 1000;
/** The quantiles that are taken for a recording's background, and for its everyday peaks. */
const [BACKGROUND, PEAKS] = [0.1, 0.95];
/** Everyday peaks come to a fifth of the scale, so that all three together do not outweigh a rare event in one. */
const HEADROOM = 2.2;

export function stepsIn(duration: number): number {
  return Math.max(1, Math.ceil(duration / STEP));
}

/** Its range ends at the tenth above its highest value, so that it fills its lane. */
export function curveOf(exact: Iterable<number>): Curve {
  const values = Array.from(exact, (value) => Math.round(value * LEVELS) / LEVELS);
  const highest = values.reduce((most, value) => Math.max(most, value), 0);
  return { step: STEP, values, range: [0, Math.ceil(highest * 10) / 10 || 1] };
}

/** A curve of any step, read at the middle of each of `count` steps. Beyond its end it is zero. */
export function resampled({ step, values }: Curve, count: number): Float32Array {
  return new Float32Array(count).map((_, index) => values[Math.floor(((index + 0.5) * STEP) / step)] ?? 0);
}

/**
 * A feature on a scale from 0 to 1, by how far it stands above the recording's background. Quantiles keep one bang
 * from flattening all else, and `leastRange` keeps the noise of a calm recording from filling the scale.
 */
export function normalised(feature: Float32Array, leastRange: number, peaks: number = PEAKS): Float32Array {
  const background = quantile(feature, BACKGROUND);
  const range = HEADROOM * Math.max(leastRange, quantile(feature, peaks) - background);
  return feature.map((value) => Math.tanh((Math.max(0, value - background) / range) ** 2));
}

/** The weighted mean of the curves that there are. With no weight on any of them, it is flat. */
export function fuse(curves: Partial<Record<Modality, Curve>>, weights: Weights): Curve {
  const parts = MODALITIES.flatMap((name) => (curves[name] ? { curve: curves[name], weight: weights[name] } : []));
  const total = parts.reduce((sum, { weight }) => sum + weight, 0) || 1;
  const fused = new Float32Array(stepsIn(Math.max(0, ...parts.map(({ curve }) => curve.step * curve.values.length))));
  for (const { curve, weight } of parts) {
    resampled(curve, fused.length).forEach((value, index) => (fused[index] += (weight / total) * value));
  }
  return curveOf(fused);
}
