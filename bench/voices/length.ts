import { availableParallelism } from 'node:os';
import { ratesOf } from '#app/scoring/score.ts';
import { atMost, reported, type Figure } from '../figure.ts';
import { castline } from './contenders.ts';
import { errorsIn, madeProgramme } from './material.ts';

const HALF_HOUR = 1800;

/** Each length has a process of its own, so that neither gains from the other's warming up. */
export async function measureLength(): Promise<Figure[]> {
  const { run, best } = castline('neural');
  const figures: Figure[] = [];
  const seconds: number[] = [];
  for (const length of [HALF_HOUR, 10 * HALF_HOUR]) {
    const made = await madeProgramme('studio', 903, length);
    const outcomes = await run({
      threads: availableParallelism(),
      trials: [{ wav: made.wav, setting: best.programmes }],
    });
    seconds.push(outcomes[0].cpu);
    figures.push(
      reported(`${length / 60} minutes, processor time (s)`, outcomes[0].cpu),
      reported(`${length / 60} minutes, DER (%)`, ratesOf(errorsIn([made], outcomes)).der!),
    );
  }
  return [...figures, atMost('ten times the length, times as long', seconds[1] / seconds[0], 11)];
}
