import { ratesOf } from '#app/scoring/score.ts';
import { reported, type Figure } from '../figure.ts';
import { fromPeers } from './contenders.ts';
import { errorsIn, madeProgramme } from './material.ts';
import { room } from './rooms.ts';

/** Each peer's DER at each setting of its grid, on recordings that no figure is reported on. */
export async function tune(): Promise<Figure[]> {
  const tuning = Object.entries({
    programmes: [await madeProgramme('studio', 101, 120), await madeProgramme('wild', 102, 120)],
    meetings: [await room(103, 2, 30), await room(104, 3, 30), await room(105, 4, 30)],
  });
  const figures = await fromPeers(async ({ name, run, grid }) => {
    const cells = tuning.flatMap(([kind, cases]) => grid.map((setting) => ({ kind, cases, setting })));
    const trials = cells.flatMap(({ cases, setting }) => cases.map(({ wav }) => ({ wav, setting })));
    const outcomes = await run({ threads: 1, trials });
    return cells.map(({ kind, cases, setting }) => {
      const { der } = ratesOf(errorsIn(cases, outcomes.splice(0, cases.length)));
      return reported(`${name} for ${kind} at ${JSON.stringify(setting)}, DER (%)`, der!);
    });
  });
  return [...figures.values()].flat();
}
