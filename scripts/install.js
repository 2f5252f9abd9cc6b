// Installs the packages if they differ from the lock file. It is JavaScript because it runs before Node 24 is there.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';

function packagesIn(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {};
}

function isCurrent() {
  const installed = packagesIn('node_modules/.package-lock.json');
  const hasNode = existsSync('node_modules/node/bin');
  const wanted = Object.entries(packagesIn('package-lock.json')).filter(([path, { optional }]) => path && !optional);
  return hasNode && wanted.every(([path, { version }]) => installed[path]?.version === version);
}

// A link leads to the packages of another checkout, which `npm ci` would empty.
const isLinked = lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink();

if (!isLinked && !isCurrent()) {
  console.error('Installing packages. This takes a minute or two, once.');
  const command = 'npm ci --include=dev --no-audit --no-fund --loglevel=error';
  process.exitCode = spawnSync(command, { shell: true, stdio: 'inherit' }).status ?? 1;
}
