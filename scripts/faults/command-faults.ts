import assert from 'node:assert/strict';
import { chmodSync, readdirSync, readFileSync, statSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { castline, type Ending, type Running } from './command.ts';
import type { Task } from './command-tasks.ts';
import { groupOf, kill, noOrphans } from './processes.ts';
import { Round, type Trial } from './round.ts';

/** Root may write anywhere, so its commands run as "nobody". */
export const UNPRIVILEGED = process.getuid?.() === 0 ? 65_534 : undefined;

type Prepare = (round: Round) => Task;

/** What an undisturbed run takes. Faults are placed within it. */
interface Extent {
  readonly milliseconds: number;
  readonly writes: number;
  readonly bytes: number;
}

const extents = new Map<Prepare, Extent>();

async function extentOf(prepare: Prepare, { inputs, home }: Round): Promise<Extent> {
  if (extents.has(prepare)) return extents.get(prepare)!;
  const round = new Round(inputs, `${home}-undisturbed`, '');
  const { args, folder } = prepare(round);
  let writes = 0;
  const watcher = watch(folder, { recursive: true }, () => writes++).on('error', () => {});
  const start = performance.now();
  const { status, complaints } = await castline(args, round).ended;
  const milliseconds = performance.now() - start;
  watcher.close();
  assert.equal(status, 0, complaints.join('\n'));
  const sizes = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, String(name))));
  const bytes = Math.max(...sizes.map((each) => (each.isFile() ? each.size : 0)));
  return extents.set(prepare, { milliseconds, writes, bytes }).get(prepare)!;
}

/** Half of the moments are spread over the run. The rest come on the heels of a write, where a kill can do most harm. */
async function randomMoment(round: Round, extent: Extent, folder: string, { ended }: Running): Promise<void> {
  if (round.below(2) === 0) return void (await Promise.race([sleep(round.below(extent.milliseconds)), ended]));
  let writesLeft = round.below(extent.writes);
  const watcher = watch(folder).on('error', () => {});
  await Promise.race([
    new Promise((resolve) => watcher.on('change', () => writesLeft-- === 0 && resolve(null))),
    ended,
  ]);
  watcher.close();
}

/** A failure must come as sentences, and not as a stack trace. */
export function assertExplained({ status, complaints }: Ending, cause: RegExp): void {
  const said = complaints.join('\n');
  assert.equal(status, 1, said);
  assert.match(said, cause);
  assert.doesNotMatch(said, /^\s+at /m);
}

export function killed(prepare: Prepare, victim: 'command' | 'worker' = 'command'): Trial {
  return async (round) => {
    const extent = await extentOf(prepare, round);
    const task = prepare(round);
    const running = castline(task.args, round);
    await randomMoment(round, extent, task.folder, running);
    const pids =
      victim === 'command'
        ? [running.pid]
        : groupOf(running.pid).flatMap(({ pid, command }) => (command.endsWith('worker.js') ? pid : []));
    if (pids.length > 0) kill(pids[round.below(pids.length)]);
    if (victim === 'command') round.lingered = await noOrphans(running.pid);
    const ending = await running.ended;
    await noOrphans(running.pid);
    if (victim === 'worker' && ending.status !== 0) assertExplained(ending, /ended unexpectedly/);
    await task.check(ending);
    return ending.status !== 0;
  };
}

export function outOfRoom(prepare: Prepare): Trial {
  return async (round) => {
    const blocks = round.below((await extentOf(prepare, round)).bytes / 512);
    const task = prepare(round);
    const running = castline(task.args, { env: round.env, blocks });
    const ending = await running.ended;
    await noOrphans(running.pid);
    if (ending.status !== 0) assertExplained(ending, /disk may be full|too large/i);
    await task.check(ending);
    return ending.status !== 0;
  };
}

/** Runs `work` while the folder and its files cannot be written, and checks that they are left as they were. */
export async function whileReadOnly<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  const contents = (): unknown => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
  const before = contents();
  chmodSync(folder, 0o555);
  const result = await work().finally(() => chmodSync(folder, 0o755));
  assert.deepEqual(contents(), before);
  return result;
}

export function readOnly(prepare: Prepare): Trial {
  return async (round) => {
    const task = prepare(round);
    const run = (): Promise<Ending> => castline(task.args, { env: round.env, uid: UNPRIVILEGED }).ended;
    const ending = await whileReadOnly(task.folder, run);
    assertExplained(ending, /read-only|may write|permission denied/);
    await task.check(ending);
    return true;
  };
}
