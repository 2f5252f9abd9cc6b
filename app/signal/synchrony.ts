import { quantile } from './levels.ts';

/** Sound under this share of the loud passages' amplitude (-20 dB) is background, whose changes say nothing. */
const BACKGROUND = 0.1;
const LOUD_QUANTILE = 0.9;

/** Blurred by a Gaussian whose deviation is `spread` values, with the ends repeated. */
export function smoothed(values: Float32Array, spread: number): Float32Array {
  const reach = Math.ceil(3 * spread);
  const weights = Float32Array.from({ length: 2 * reach + 1 }, (_, tap) =>
    Math.exp(-0.5 * ((tap - reach) / spread) ** 2),
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  return values.map((_, at) => {
    let sum = 0;
    for (let tap = 0; tap < weights.length; tap++) {
      sum += weights[tap] * values[Math.min(Math.max(at + tap - reach, 0), values.length - 1)];
    }
    return sum / total;
  });
}

/** How much the logarithm of an envelope rises from each step to `stride` steps later. It does not depend on level. */
export function rises(envelope: Float32Array, stride: number): Float32Array {
  const floor = BACKGROUND * quantile(envelope, LOUD_QUANTILE) || Number.EPSILON;
  const loudness = envelope.map((amplitude) => Math.log(amplitude + floor));
  return loudness.map((level, at) => loudness[Math.min(at + stride, loudness.length - 1)] - level);
}

/**
 * Synchrony after Llagostera Casanovas and Vandergheynst: the product of the sound and the picture's change, here
 * summed and scaled to lie from -1 to 1. Value n of `motion` meets value `start + n × stride` of `sound`, so moving
 * `start` tries another offset. It is 0 where either is at rest.
 */
export function synchrony(motion: Float32Array, sound: Float32Array, start: number, stride: number): number {
  let [both, moved, heard] = [0, 0, 0];
  for (let step = 0, at = start; step < motion.length; step++, at += stride) {
    const value = at >= 0 && at < sound.length ? sound[at] : 0;
    both += motion[step] * value;
    moved += motion[step] ** 2;
    heard += value ** 2;
  }
  return both && both / Math.sqrt(moved * heard);
}
