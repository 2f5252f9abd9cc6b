import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { Failure } from '#app/failure.ts';
import { electronExecutable } from './electron.ts';
import { hasDisplay, runScript } from './steps.ts';

await runScript(async () => {
  if (!hasDisplay()) {
    throw new Failure('There is no display to open the window on. The command works without one: npx castline --help');
  }
  // Chromium refuses to start as root with its sandbox on.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const args = [dirname(import.meta.dirname), ...flags, ...process.argv.slice(2)];
  const { status } = spawnSync(await electronExecutable(), args, {
    stdio: 'inherit',
    // npm moves to the package's folder, but files are named from where the user stands.
    cwd: process.env.INIT_CWD,
    // Terminals inside editors set this, and it makes Electron a plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  process.exitCode = status ?? 1;
});
