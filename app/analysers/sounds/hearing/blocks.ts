import { toSeconds } from '../../../annotation/time.ts';
import { SampleReader } from '../../../signal/sample-reader.ts';
import type { Progress, Sound } from '../../inputs.ts';
import { readEnergies, stepCount } from './energies.ts';
import { hear, type Heard } from './hear.ts';
import { STEPS_PER_SECOND, type Steps } from './steps.ts';

/** A recording is heard so many steps at a time, so that memory does not grow with its length. */
const BLOCK = 120 * STEPS_PER_SECOND;
/** Steps that are also heard on each side, so that an event across a seam is judged alike from both. */
const MARGIN = 5 * STEPS_PER_SECOND;

/** `from` and `to` are the steps that this block answers for, and count from `start`, as `heard` does. */
export interface Block extends Steps {
  readonly heard: Heard;
  readonly start: number;
}

export async function* blocksOf(sound: Sound, progress?: Progress): AsyncGenerator<Block> {
  const reader = new SampleReader(sound.samples());
  try {
    for (let first = 0; ; first += BLOCK) {
      const start = Math.max(0, first - MARGIN);
      const end = first + BLOCK + MARGIN;
      const energies = await readEnergies(reader, { from: start, to: end });
      const steps = stepCount(energies);
      const isLast = start + steps < end;
      if (steps > 0) yield { heard: hear(energies), start, from: first - start, to: isLast ? steps : steps - MARGIN };
      if (isLast) return;
      progress?.(Math.min(1, (first + BLOCK) / STEPS_PER_SECOND / toSeconds(sound.duration)));
    }
  } finally {
    await reader.close();
  }
}
