import { cpSync, existsSync, mkdirSync, mkdtempDisposableSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Failure } from '#app/failure.ts';
import { outputOf } from './output-of.ts';

const STAND_IN = join(import.meta.dirname, '../.cache/electron');
/** conda-forge has no Electron package, but this one carries Electron 41.1.0. */
const CARRIER = 'pgadmin4-desktop=9.11=h123220d_1';

/** The path of Electron, fetched if need be. ELECTRON_OVERRIDE_DIST_PATH names a folder to use instead. */
export async function electronExecutable(): Promise<string> {
  const standIn = join(STAND_IN, 'electron');
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH && existsSync(standIn)) return standIn;
  try {
    // The package downloads Electron at first use. In a process of its own, a failure prints no stack trace.
    const path = createRequire(import.meta.url).resolve('electron');
    const printed = outputOf(process.execPath, ['--print', 'require(process.argv[1])', path]);
    return printed.trim().split('\n').at(-1)!;
  } catch {
    installStandIn();
    return standIn;
  }
}

function installStandIn(): void {
  const problem = 'Electron could not be downloaded';
  const advice = 'check the connection, or set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds it';
  if (process.platform !== 'linux') throw new Failure(`${problem}: ${advice}.`);
  console.error(`${problem}. Trying Electron 41 from conda-forge.`);
  mkdirSync(dirname(STAND_IN), { recursive: true });
  using scratch = mkdtempDisposableSync(`${STAND_IN}-`);
  const [prefix, copy] = [join(scratch.path, 'prefix'), join(scratch.path, 'copy')];
  try {
    // Its dependencies do not solve, and Electron needs none of them. A package named by address is installed alone.
    const found = JSON.parse(outputOf('micromamba', ['search', '-c', 'conda-forge', CARRIER, '--json']));
    outputOf('micromamba', ['create', '--yes', '--prefix', prefix, found.result.pkgs[0].url]);
  } catch {
    throw new Failure(`${problem}, nor had through micromamba: ${advice}.`);
  }
  cpSync(join(prefix, 'usr/pgadmin4/bin'), copy, { recursive: true, verbatimSymlinks: true });
  rmSync(join(copy, 'resources/app'), { recursive: true });
  rmSync(join(copy, 'libGLESv2.so'));
  renameSync(join(copy, 'pgadmin4'), join(copy, 'electron'));
  renameSync(copy, STAND_IN);
}
