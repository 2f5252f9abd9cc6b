// Makes an installer for this system in release/, or with --dir only the unpacked app.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'electron-builder';
import { electronExecutable } from './electron.ts';
import { runScript } from './steps.ts';

await runScript(async () => {
  const folder = dirname(await electronExecutable());
  // On Linux the Electron at hand may be the stand-in, which electron-builder could not download for itself.
  const config =
    process.platform === 'linux'
      ? { electronDist: folder, electronVersion: readFileSync(join(folder, 'version'), 'utf8').trim() }
      : {};
  await build({ dir: process.argv.includes('--dir'), publish: 'never', config });
});
