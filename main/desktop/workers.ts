import { constants, setPriority } from 'node:os';
import { join } from 'node:path';
import { utilityProcess } from 'electron';
import type { Spawn } from '../jobs/worker-channel.ts';

export const ANALYSIS_WORKER = join(import.meta.dirname, 'worker.js');
export const TEACHING_WORKER = join(import.meta.dirname, 'teaching-worker.js');
export const MEDIA_WORKER = join(import.meta.dirname, 'media-worker.js');
export const SUMMARY_WORKER = join(import.meta.dirname, 'summary-worker.js');
export const SOURCES_WORKER = join(import.meta.dirname, 'sources-worker.js');

export const spawn: Spawn = (path) => {
  const worker = utilityProcess.fork(path, [], { env: process.env, serviceName: 'Castline worker' });
  // Analysis takes every core, and must give way to the hand that is editing meanwhile.
  if (path !== MEDIA_WORKER) worker.once('spawn', () => lowerPriority(worker.pid!));
  return worker;
};

function lowerPriority(pid: number): void {
  try {
    setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It has ended already, or the whole app runs lower than this.
  }
}
