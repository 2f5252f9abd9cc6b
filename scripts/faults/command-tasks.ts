import assert from 'node:assert/strict';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { castline, type Ending } from './command.ts';
import { CLASSIC, TABLE_ROWS } from './inputs.ts';
import { assertEither, inspect, machineTracks, type Work } from './inspect.ts';
import type { Round } from './round.ts';

/** A run of the command, and what must hold however it ends. */
export interface Task {
  readonly args: readonly string[];
  /** Where it writes. */
  readonly folder: string;
  check(ending: Ending): Promise<void>;
}

async function runToEnd(round: Round, args: readonly string[]): Promise<void> {
  const { status, complaints } = await castline(args, round).ended;
  assert.equal(status, 0, complaints.join('\n'));
}

/** Run again, it must finish what it began. */
export function analysing(round: Round): Task {
  const { talk, video, analysed, wholeTracks } = round.inputs;
  const args = ['analyse', talk, video, '-p', round.project, ...CLASSIC];
  return {
    args,
    folder: round.folder,
    async check({ results }) {
      const whole = machineTracks(analysed);
      inspect(round.project, wholeTracks);
      const saved = machineTracks(round.project);
      for (const line of results) {
        const own = (track: string): boolean => track.startsWith(`${line.split(':')[0]} `);
        assert.deepEqual(saved.filter(own).sort(), whole.filter(own).sort());
      }
      round.acknowledged += results.length;
      await runToEnd(round, args);
      assert.deepEqual(machineTracks(round.project).sort(), whole.sort());
    },
  };
}

export function importing(round: Round): Task {
  const { tables, analysed, wholeTracks } = round.inputs;
  copyFileSync(analysed, round.project);
  const workOf = (numbers: readonly unknown[]): Work =>
    Object.fromEntries(numbers.map((n) => [`table ${n}`, TABLE_ROWS]));
  return {
    args: ['import', ...tables, '-p', round.project],
    folder: round.folder,
    async check({ results, signal }) {
      const done = results.map((line) => /table-(\d+)/.exec(line)![1]);
      assertEither(inspect(round.project, wholeTracks), workOf(done), workOf(signal ? [...done, done.length] : done));
      round.acknowledged += done.length;
    },
  };
}

/** What it makes is there whole or not at all, and the next export to the folder clears away any draft. */
function making(
  round: Round,
  name: string,
  argsFor: (path: string) => string[],
  read: (path: string) => unknown,
): Task {
  const folder = join(round.home, 'out');
  const [path, again] = [join(folder, name), join(folder, `again-${name}`)];
  mkdirSync(folder);
  copyFileSync(round.inputs.analysed, round.project);
  return {
    args: argsFor(path),
    folder,
    async check({ status, signal }) {
      const made = existsSync(path) ? [name] : [];
      if (!signal) assert.deepEqual(readdirSync(folder), status === 0 ? [name] : []);
      await runToEnd(round, argsFor(again));
      assert.deepEqual(readdirSync(folder).sort(), [`again-${name}`, ...made].sort());
      if (made.length > 0) assert.deepEqual(read(path), read(again));
      assert.deepEqual(inspect(round.project, round.inputs.wholeTracks), {});
      if (status === 0) round.acknowledged++;
    },
  };
}

export function exportingTable(round: Round): Task {
  return making(round, 'all.csv', (path) => ['export', round.project, '-o', path], readFileSync);
}

export function merging(round: Round): Task {
  return making(round, 'all.castline', (path) => ['merge', round.project, '-o', path], machineTracks);
}

export function exportingClips(round: Round): Task {
  const choice = ['--recording', 'talk', '--track', 'voices', '--format', 'clips'];
  const read = (folder: string): unknown => readdirSync(folder).map((name) => readFileSync(join(folder, name)));
  return making(round, 'clips', (path) => ['export', round.project, ...choice, '-o', path], read);
}
