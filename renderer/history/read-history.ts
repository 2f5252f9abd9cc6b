import type { HistoryStep } from '#app/api.ts';
import { request } from '../bridge.ts';

const LATEST = 50;

/** The history, newest first. Behind a step that was done and still is, nothing has changed, or is read again. */
export async function readHistory(known: readonly HistoryStep[]): Promise<HistoryStep[]> {
  const latest = (await request('history', LATEST)).toReversed();
  if (latest.length < LATEST) return latest;
  const oldest = latest.at(-1)!;
  const join = known.findIndex(({ step, time, undone }) => step === oldest.step && time === oldest.time && !undone);
  return join >= 0 && !oldest.undone ? latest.concat(known.slice(join + 1)) : (await request('history')).toReversed();
}
