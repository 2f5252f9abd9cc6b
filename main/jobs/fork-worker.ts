import { fork } from 'node:child_process';
import type { WorkerProcess } from './worker-channel.ts';

/** The Spawn for plain Node. What a worker prints goes to standard error, and never among a command's results. */
export function forkWorker(modulePath: string): WorkerProcess {
  return fork(modulePath, { execArgv: [], serialization: 'advanced', stdio: ['ignore', 2, 2, 'ipc'] });
}
