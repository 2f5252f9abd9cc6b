// npm runs this before the packages' own install scripts. Two of them download what Castline never uses: CUDA libraries
// from NuGet, failing the whole installation if they cannot, and an ffmpeg command from GitHub. Each is turned off only
// by a variable, which a package cannot set for its dependencies, so the variable's default is written into the script.
// A user's own setting still holds. This is JavaScript because it runs before Node 24 is there.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const DEFAULTS = {
  'onnxruntime-node/script/install.js': `process.env.npm_config_onnxruntime_node_install ??= 'skip';`,
  'node-av/dist/ffmpeg/install.js': `process.env.SKIP_FFMPEG ??= 'true';`,
};
/** After a `#!` line, the opening comments and 'use strict', which all must stay first. */
const START = /^(?:#!.*\n)?(?:\s*\/\/.*\n)*(?:\s*'use strict';\n)?/;

for (const [script, line] of Object.entries(DEFAULTS)) {
  const folders = createRequire(import.meta.url).resolve.paths(script);
  const path = folders.map((folder) => join(folder, script)).find(existsSync);
  const source = path && readFileSync(path, 'utf8');
  if (!source || source.includes(line)) continue;
  // A new file, since some installers link the old one to a store that other projects share.
  writeFileSync(`${path}.part`, source.replace(START, `$&${line}\n`));
  renameSync(`${path}.part`, path);
}
