import { bandGains, MelBank } from '../../../signal/mel.ts';
import { sliceRows, type Rows } from '../../../signal/rows.ts';
import type { SampleReader } from '../../../signal/sample-reader.ts';
import { SAMPLE_RATE } from '../../inputs.ts';
import { FRAMES_PER_STEP, STEPS_PER_SECOND, type Steps } from './steps.ts';

export const BANDS = 64;
const STEP_SAMPLES = SAMPLE_RATE / STEPS_PER_SECOND;
const bank = new MelBank(SAMPLE_RATE, BANDS);
const GAINS = bandGains(SAMPLE_RATE, BANDS);

/**
 * For whole steps, each frame's mean square in each mel band. All features come from these, and the energies of
 * unrelated sounds add, so examples can be mixed with background at no further Fourier transform.
 */
export type Energies = Rows;

export function energiesOf(samples: Float32Array): Energies {
  const energies = bank.logEnergies(samples, 0, Math.ceil(samples.length / STEP_SAMPLES) * FRAMES_PER_STEP);
  const { data } = energies;
  // A damaged file of floats may hold samples that are not numbers.
  for (let at = 0; at < data.length; at++) data[at] = Math.min(1e12, Math.exp(data[at]) * GAINS[at % BANDS]) || 0;
  return energies;
}

/** Fewer steps, or none, where the sound ends. */
export async function readEnergies(reader: SampleReader, { from, to }: Steps): Promise<Energies> {
  return energiesOf(await reader.read(from * STEP_SAMPLES, (to - from) * STEP_SAMPLES));
}

export function stepCount({ data }: Energies): number {
  return data.length / BANDS / FRAMES_PER_STEP;
}

/** A view of rows that are frames. */
export function framesIn(frames: Rows, { from, to }: Steps): Rows {
  return sliceRows(frames, from * FRAMES_PER_STEP, to * FRAMES_PER_STEP);
}

/** Each step's mean square. */
export function stepPowers(energies: Energies): Float32Array {
  const { data } = energies;
  const powers = new Float32Array(stepCount(energies));
  for (let step = 0, at = 0; step < powers.length; step++) {
    let sum = 0;
    for (const end = at + BANDS * FRAMES_PER_STEP; at < end; at++) sum += data[at];
    powers[step] = sum / FRAMES_PER_STEP;
  }
  return powers;
}

export function fromDecibels(decibels: number): number {
  return 10 ** (decibels / 10);
}

/** Steps this far below the loudest are not part of a sound: the silence around it, or between its parts. */
const AUDIBLE_RANGE = fromDecibels(-35);

/** The indexes of the steps, of at least one, in which the sound is heard. */
export function audibleSteps(powers: Float32Array): number[] {
  const least = AUDIBLE_RANGE * Math.max(...powers);
  return [...powers.keys()].filter((step) => powers[step] >= least);
}
