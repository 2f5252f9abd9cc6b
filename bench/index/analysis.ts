import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Labelled } from '#app/annotation/segment.ts';
import { readIndex } from '#main/exchange/read-index.ts';
import { modelsFolder } from '#main/models/model-files.ts';
import { outputOf } from '../../scripts/output-of.ts';
import { reported, type Figure } from '../figure.ts';
import { CASTLINE, timed, type Timed } from '../timed.ts';

const PROJECT = 'bench.castline';

export interface Analysis extends Timed {
  track(name: string): Labelled[];
}

/** Runs `castline analyse` from start to end, with a new project and an empty media cache. */
export async function analyse(file: string, ...options: string[]): Promise<Analysis> {
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'castline-bench-'));
  const settings = [`CASTLINE_CACHE=${scratch.path}`, `CASTLINE_MODELS=${modelsFolder()}`];
  const taken = await timed(scratch.path, 'env', ...settings, ...CASTLINE, 'analyse', file, '-p', PROJECT, ...options);
  console.error(taken.output);
  outputOf(CASTLINE[0], [CASTLINE[1], 'export', PROJECT, '-o', 'all.csv'], scratch.path);
  const entries = await readIndex(join(scratch.path, 'all.csv'));
  return { ...taken, track: (name) => entries.filter(({ track }) => track === name) };
}

const done = new Map<string, Promise<Analysis>>();

/** Everything that `analyse` finds by default. Each file is analysed once, however many parts ask. */
export function wholeIndex(file: string): Promise<Analysis> {
  if (!done.has(file)) done.set(file, analyse(file));
  return done.get(file)!;
}

export function timesOf(name: string, { wall, cpu }: Pick<Timed, 'wall' | 'cpu'>): Figure[] {
  return [reported(`${name}, wall time (s)`, wall), reported(`${name}, processor time (s)`, cpu)];
}
