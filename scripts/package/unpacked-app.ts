import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Failure } from '#app/failure.ts';
import { platformOf } from './binaries.ts';
import { ROOT } from './packages.ts';

/** Where electron-builder leaves the app for this system, and the program inside that folder. */
export function unpackedApp(): { folder: string; program: string } {
  const arch = process.arch === 'x64' ? '' : `-${process.arch}`;
  const [name, program] = {
    linux: [`linux${arch}-unpacked`, 'castline'],
    darwin: [`mac${arch}`, 'Castline.app/Contents/MacOS/Castline'],
    win32: [`win${arch}-unpacked`, 'Castline.exe'],
  }[process.platform as 'linux' | 'darwin' | 'win32'];
  return { folder: join(ROOT, 'release', name), program };
}

/** Fails if the app holds a binary for another system or processor. Gives a sentence on what it does hold. */
export function inspect(folder: string): string {
  const target = `${process.platform}-${process.arch}`;
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  let [size, binaries] = [0, 0];
  for (const { parentPath, name } of files) {
    const path = join(parentPath, name);
    const bytes = readFileSync(path);
    const platform = platformOf(bytes);
    if (platform && platform !== target) throw new Failure(`${path} is for ${platform}, not ${target}.`);
    size += bytes.length;
    if (platform) binaries++;
  }
  return `${relative('.', folder)} holds ${Math.round(size / 1e6)} MB. All of its ${binaries} binaries are for ${target}.`;
}
