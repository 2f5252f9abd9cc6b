import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { here } from './workbench.ts';

export const launcher = join(import.meta.dirname, '../main/cli/launch.js');

/** Runs the built command in the test's own folder, with no network and no models but those built in. */
export function castline(...args) {
  const env = { ...process.env, HF_HUB_OFFLINE: '1', CASTLINE_MODELS: here('models'), CASTLINE_CACHE: here('cache') };
  return spawnSync(process.execPath, [launcher, ...args], { cwd: here(), env, encoding: 'utf8' });
}
