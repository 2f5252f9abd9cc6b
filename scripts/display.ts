import { spawnSync } from 'node:child_process';
import { Failure } from '#app/failure.ts';
import { hasDisplay } from './steps.ts';

/** A command line that runs `command` with a display: the user's, or else a virtual one. */
export function withDisplay(command: string): string {
  if (hasDisplay()) return command;
  if (spawnSync('xvfb-run', ['--help']).error) throw new Failure('There is no display, and xvfb-run is not installed.');
  return `xvfb-run --auto-servernum --server-args="-screen 0 1920x1200x24" ${command}`;
}
