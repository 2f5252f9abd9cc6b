import { bisect } from '../../annotation/timeline.ts';
import { project, type Projection } from '../../learning/pca.ts';
import { pickRows, rowCount, sliceRows, type Rows } from '../../signal/rows.ts';
import { atSteadyRate, type MouthRows } from '../lips/mouth-rows.ts';
import { cepstraOf, FRAME, loudnessOf } from './hearing.ts';

/** Words are read in steps of 20 ms: two frames of sound, or half a usual frame of the picture. */
export const FRAMES_PER_STEP = 2;
export const STEP = FRAMES_PER_STEP * FRAME;
/** The frames of sound that describe a step, from its first. */
export const SOUND_CONTEXT = [-9, -6, -4, -2, -1, 0, 1, 2, 3, 5, 7, 10];
/** The steps of the mouth that describe one. Lips move well before and after the sound. */
export const LIP_CONTEXT = [-10, -7, -4, -2, 0, 2, 4, 7, 10];
/** A mouth is taken to be in sight within this many microseconds of a frame that shows it. */
const SIGHT_REACH = 100_000;

/** All that was heard and seen in a file. Either is null if it was not there, or not wanted. */
export interface Senses {
  readonly energies: Rows | null;
  readonly mouths: MouthRows | null;
}

/** Some seconds of them, timed from their own start. */
export interface Passage extends Senses {
  readonly steps: number;
}

export function passageOf({ energies, mouths }: Senses, firstStep: number, steps: number): Passage {
  const heard = energies && sliceRows(energies, firstStep * FRAMES_PER_STEP, (firstStep + steps) * FRAMES_PER_STEP);
  const begin = firstStep * STEP;
  const [from, to] = [begin, begin + steps * STEP].map((time) =>
    mouths ? bisect(mouths.times.length, (at) => mouths.times[at] >= time) : 0,
  );
  const times = mouths?.times.slice(from, to).map((time) => time - begin);
  return {
    steps,
    energies: heard?.data.length ? heard : null,
    mouths: times?.length ? { times, rows: sliceRows(mouths!.rows, from, to) } : null,
  };
}

export function soundRows(energies: Rows, steps: number, loud: number = loudnessOf(energies)): Rows {
  return inContext(cepstraOf(energies, loud), steps, FRAMES_PER_STEP, SOUND_CONTEXT);
}

export function lipRows({ times, rows }: MouthRows, steps: number, features: Projection, pace: number = 1): Rows {
  const offsets = LIP_CONTEXT.map((offset) => Math.round(pace * offset));
  return inContext(atSteadyRate({ times, rows: project(features, rows) }, STEP / 2, STEP, steps), steps, 1, offsets);
}

export function isSeenAt({ times }: MouthRows, step: number): boolean {
  const time = (step + 0.5) * STEP;
  return times[bisect(times.length, (at) => times[at] >= time - SIGHT_REACH)] <= time + SIGHT_REACH;
}

/** For each step, the rows about it side by side. The first and last are repeated. */
function inContext(rows: Rows, steps: number, stride: number, offsets: readonly number[]): Rows {
  const last = rowCount(rows) - 1;
  const picked = Array.from({ length: steps * offsets.length }, (_, at) =>
    Math.max(0, Math.min(last, stride * Math.floor(at / offsets.length) + offsets[at % offsets.length])),
  );
  return { data: pickRows(rows, picked).data, width: rows.width * offsets.length };
}
