// Makes an installer for this system in release/, or with --dir only the unpacked app.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, type Configuration } from 'electron-builder';
import { electronExecutable } from '../electron.ts';
import { runScript } from '../steps.ts';
import { notices } from './notices.ts';
import { dependencies, ROOT } from './packages.ts';
import { inspect } from './unpacked-app.ts';

/** On Linux the Electron at hand may be the stand-in, which electron-builder could not download for itself. */
function electronIn(folder: string): Configuration {
  return { electronDist: folder, electronVersion: readFileSync(join(folder, 'version'), 'utf8').trim() };
}

await runScript(async () => {
  // Fetched on macOS too, for the licences that come with it.
  const electron = await electronExecutable();
  writeFileSync(join(ROOT, 'dist/NOTICES.txt'), notices());
  await build({
    dir: process.argv.includes('--dir'),
    publish: 'never',
    config: {
      ...(process.platform === 'linux' && electronIn(dirname(electron))),
      files: dependencies().unused.map((name) => `!**/node_modules/${name}{,/**}`),
      afterPack: ({ appOutDir }) => console.log(inspect(appOutDir)),
    },
  });
});
