import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

const LAUNCHER = join(import.meta.dirname, '../../main/cli/launch.js');
/** Milliseconds after which a command is taken to hang. */
const PATIENCE = 120_000;

export interface Conditions {
  readonly env: Readonly<Record<string, string>>;
  /** No file can grow beyond this many blocks of 512 bytes, which stands in for a full disk. */
  readonly blocks?: number;
  readonly uid?: number;
}

export interface Ending {
  readonly status: number | null;
  readonly signal: string | null;
  readonly results: string[];
  readonly complaints: string[];
}

export interface Running {
  readonly pid: number;
  readonly ended: Promise<Ending>;
}

/** Starts the built command, as the leader of a process group. */
export function castline(args: readonly string[], { env, blocks, uid }: Conditions): Running {
  const line = ['-c', `ulimit -f ${blocks ?? 'unlimited'}; exec "$@"`, 'sh', process.execPath, LAUNCHER, ...args];
  const child = spawn('sh', line, { env: { ...process.env, ...env }, uid, detached: true, timeout: PATIENCE });
  const [results, complaints] = [child.stdout, child.stderr].map(async (stream) =>
    (await text(stream)).split('\n').filter(Boolean),
  );
  const ended = once(child, 'close').then(async ([status, signal]) => ({
    status,
    signal,
    results: await results,
    complaints: await complaints,
  }));
  return { pid: child.pid!, ended };
}
