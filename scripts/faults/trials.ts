import { chmodSync, mkdtempDisposableSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '#app/failure.ts';
import { appKilled, appOutOfRoom, appReadOnly, appWorkerKilled, pageKilled } from './app-faults.ts';
import { killed, outOfRoom, readOnly } from './command-faults.ts';
import { analysing, exportingClips, exportingTable, importing, merging } from './command-tasks.ts';
import { downloadCut } from './download-faults.ts';
import { makeInputs } from './inputs.ts';
import { Round, type Trial } from './round.ts';

export type Named = readonly [name: string, trial: Trial];

/** Taken in turn. The app, where people's work is made, comes twice. */
export const KILLS: readonly Named[] = [
  ['app killed', appKilled],
  ['import killed', killed(importing)],
  ['analyse killed', killed(analysing)],
  ['worker of analyse killed', killed(analysing, 'worker')],
  ['worker of the app killed', appWorkerKilled],
  ['page killed', pageKilled],
  ['export of clips killed', killed(exportingClips)],
  ['export of a table killed', killed(exportingTable)],
  ['app killed', appKilled],
  ['merge killed', killed(merging)],
];

export const HINDRANCES: readonly Named[] = [
  ['download cut', downloadCut],
  ['import out of room', outOfRoom(importing)],
  ['import in a read-only folder', readOnly(importing)],
  ['app in a read-only folder', appReadOnly],
  ['analyse out of room', outOfRoom(analysing)],
  ['analyse in a read-only folder', readOnly(analysing)],
  ['export of clips out of room', outOfRoom(exportingClips)],
  ['export to a read-only folder', readOnly(exportingTable)],
  // Only Linux can limit a process that is already running.
  ...(process.platform === 'linux' ? [['app out of room', appOutOfRoom] as const] : []),
];

/** A fault that comes too late so many times running is reported, since its trial tests nothing. */
const MOST_ATTEMPTS = 20;

export interface Outcome {
  readonly name: string;
  readonly acknowledged: number;
  readonly lingered: number;
  readonly problem: string | null;
}

/** Runs each trial until its fault strikes. */
export async function* runTrials(trials: readonly Named[], seed: string): AsyncGenerator<Outcome> {
  using scratch = mkdtempDisposableSync(join(realpathSync(tmpdir()), 'castline-faults-'));
  chmodSync(scratch.path, 0o755);
  const inputs = await makeInputs(scratch.path);
  for (const [n, [name, trial]] of trials.entries()) {
    for (let attempt = 1, isOver = false; !isOver; attempt++) {
      const round = new Round(inputs, join(scratch.path, `${n}-${attempt}`), `${seed} ${n} ${attempt}`);
      let problem: string | null = null;
      try {
        isOver = await trial(round);
        if (!isOver && attempt === MOST_ATTEMPTS) throw new Error('The fault never struck.');
      } catch (error) {
        [isOver, problem] = [true, messageOf(error)];
      }
      rmSync(round.home, { recursive: true, force: true });
      if (isOver) yield { name, acknowledged: round.acknowledged, lingered: round.lingered, problem };
    }
  }
}
