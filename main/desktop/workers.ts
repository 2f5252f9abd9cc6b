import { join } from 'node:path';
import { utilityProcess } from 'electron';
import type { Spawn } from '../jobs/worker-channel.ts';

export const ANALYSIS_WORKER = join(import.meta.dirname, 'worker.js');
export const MEDIA_WORKER = join(import.meta.dirname, 'media-worker.js');

export const spawn: Spawn = (path) =>
  utilityProcess.fork(path, [], { env: process.env, serviceName: 'Castline worker' });
