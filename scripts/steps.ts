import { spawnSync } from 'node:child_process';
import { Failure } from '#app/failure.ts';

/** Runs a command line in view of the user. */
export function statusOf(command: string): number {
  return spawnSync(command, { shell: true, stdio: 'inherit' }).status ?? 1;
}

/** If the command fails, this process ends with its status. */
export function step(command: string): void {
  const status = statusOf(command);
  if (status !== 0) process.exit(status);
}

/** Runs a script, so that a Failure ends it with one sentence and no stack trace. */
export async function runScript(script: () => Promise<void>): Promise<void> {
  try {
    await script();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
