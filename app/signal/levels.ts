import { PRE_EMPHASIS } from './mel.ts';

/** Decibels given to digital silence. */
const SILENT_LEVEL = -140;

/** The level of each `hop` samples, in decibels from full scale, after the pre-emphasis that mutes hum and rumble. */
export function levels(samples: Float32Array, hop: number): Float32Array {
  return Float32Array.from({ length: Math.floor(samples.length / hop) }, (_, frame) => {
    let energy = 0;
    for (let at = Math.max(1, frame * hop); at < (frame + 1) * hop; at++)
      energy += (samples[at] - PRE_EMPHASIS * samples[at - 1]) ** 2;
    return Math.max(SILENT_LEVEL, 10 * Math.log10(energy / hop));
  });
}

/** The value that `share` of the values lie below. */
export function quantile(values: Float32Array, share: number): number {
  return values.toSorted()[Math.round(share * (values.length - 1))];
}
