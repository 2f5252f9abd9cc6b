import { execFile } from 'node:child_process';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Failure, messageOf } from '#app/failure.ts';

export const CASTLINE = [process.execPath, join(import.meta.dirname, '../main/cli/launch.js')];
/** Milliseconds between readings of memory. */
const READ_EVERY = 500;

const run = promisify(execFile);

export interface Timed {
  readonly output: string;
  /** Seconds on the clock, and of the processor in all its threads and children. */
  readonly wall: number;
  readonly cpu: number;
  /** The most resident memory that its processes were seen to hold together. Pages that they share count in each. */
  readonly megabytes: number;
}

/** Runs a whole command in a folder, and gives what it printed and what it took. */
export async function timed(folder: string, ...command: string[]): Promise<Timed> {
  console.error(`Timing ${command.map((word) => basename(word)).join(' ')}`);
  const began = performance.now();
  const running = run('sh', ['-c', '"$@" && times', 'sh', ...command], { cwd: folder, maxBuffer: Infinity });
  let megabytes = 0;
  const reading = (async (): Promise<void> => {
    const { child } = running;
    for (; child.exitCode === null && child.signalCode === null; await setTimeout(READ_EVERY)) {
      megabytes = Math.max(megabytes, await megabytesUnder(child.pid!));
    }
  })();
  const { stdout } = await running.catch((error: unknown) => {
    throw new Failure(`${command[0]} could not be timed: ${messageOf(error)}`);
  });
  const wall = (performance.now() - began) / 1000;
  await reading;
  const lines = stdout.trimEnd().split('\n');
  const times = [...lines.at(-1)!.matchAll(/(\d+)m([\d.]+)s/g)];
  const cpu = times.reduce((sum, [, minutes, rest]) => sum + 60 * Number(minutes) + Number(rest), 0);
  return { output: lines.slice(0, -2).join('\n'), wall, cpu, megabytes };
}

async function megabytesUnder(root: number): Promise<number> {
  const { stdout } = await run('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const rows = stdout.split('\n').map((row) => row.trim().split(/\s+/).map(Number));
  const under = (parent: number): number =>
    rows.reduce((sum, [id, above, kibibytes]) => (above === parent ? sum + kibibytes + under(id) : sum), 0);
  return (under(root) * 1024) / 1e6;
}
