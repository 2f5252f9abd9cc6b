// Builds the command when npm installs or packs this folder, or a clone of it. It is JavaScript because it may run
// before Node 24 is there.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join, sep } from 'node:path';

const {
  npm_command: verb,
  npm_config_global: global,
  npm_config_global_prefix: prefix,
  npm_config_cache: cache,
} = process.env;

function run(command) {
  const env = { ...process.env, npm_config_global: 'false' };
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit', env });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Given --global and a git URL, npm prepares its temporary clone with --global too. That installs none of the clone's
 * packages, and leaves a link to the clone where the package is about to be unpacked, so that it is deleted with it.
 * It would also take the place from under the dependencies that are being unpacked there. That is why package.json
 * bundles one small dependency: npm unpacks a package with a bundle first, and alone.
 */
function unlinkTemporaryClone() {
  const clone = realpathSync('.');
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/castline');
  if (!clone.startsWith(realpathSync(cache) + sep) || !existsSync(place) || realpathSync(place) !== clone) return;
  unlinkSync(place);
  mkdirSync(place);
}

// `npx castline` prepares the checkout each time, and a build would take dist/ from under commands that are running.
if (verb !== 'exec') {
  if (global === 'true') unlinkTemporaryClone();
  if (global === 'true' || verb === 'pack') run('node scripts/install.js');
  run('npm run --silent build');
}
