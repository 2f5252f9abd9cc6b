// Installs the command outside the checkout in each of the ways that a user can, and analyses the sample with it.
// The git URL gives the last commit. Arguments choose among the ways, as in `git global`.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Failure } from '#app/failure.ts';
import { runScript } from '../steps.ts';
import { ROOT } from './packages.ts';

const isWindows = process.platform === 'win32';

/** The user's own Node and npm, without the runtime and the settings that `npm run` has taken from the checkout. */
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|path$|node$)/i.test(name))),
  PATH: process.env
    .PATH!.split(delimiter)
    .filter((folder) => !folder.endsWith(join('node_modules', '.bin')))
    .join(delimiter),
  npm_config_loglevel: 'error',
  HF_HUB_OFFLINE: '1',
};

function run(command: string, cwd: string): string {
  const { status, stdout, stderr } = spawnSync(command, { shell: true, cwd, env, encoding: 'utf8' });
  if (status !== 0) throw new Failure(`\`${command}\` failed:\n${stderr}`);
  return stdout.trim();
}

function pack(folder: string): string {
  return join(folder, run(`npm pack --silent --pack-destination "${folder}"`, ROOT).split('\n').at(-1)!);
}

/** Gives the command and the folder of packages. */
function install(source: string, place: string, folder: string): [string, string] {
  if (place === 'global') {
    run(`npm install --global --prefix "${folder}" "${source}"`, folder);
    return isWindows ? ['castline', 'node_modules'] : ['bin/castline', 'lib/node_modules'];
  }
  writeFileSync(join(folder, 'package.json'), '{}');
  run(`npm install "${source}"`, folder);
  return ['node_modules/.bin/castline', 'node_modules'];
}

function trial(source: string, place: string): string {
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'castline-install-'));
  const [command, packages] = install(source, place, scratch.path).map((path) => join(scratch.path, path));
  const runtime = join(packages, place === 'global' ? 'castline/node_modules' : '', 'onnxruntime-node/bin/napi-v6');
  assert(existsSync(runtime) && !existsSync(join(runtime, 'linux/x64/libonnxruntime_providers_cuda.so')));

  const work = join(scratch.path, 'work');
  mkdirSync(work);
  const found = run(
    `"${command}" analyse "${join(packages, 'castline/resources/sample/quiz.mp4')}" -p quiz.castline`,
    work,
  );
  assert.match(found, /^quiz: voices [1-9].* faces [1-9].* links [1-9]/);
  run(`"${command}" export quiz.castline --track voices -o quiz.rttm`, work);
  assert.match(readFileSync(join(work, 'quiz.rttm'), 'utf8'), /^SPEAKER quiz /);
  return found;
}

await runScript(async () => {
  const chosen = (names: string[]): string[] => {
    const named = names.filter((name) => process.argv.includes(name));
    return named.length > 0 ? named : names;
  };
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'castline-pack-'));
  console.log(`Node ${run('node --version', scratch.path)}, npm ${run('npm --version', scratch.path)}`);
  for (const from of chosen(['tarball', 'git'])) {
    const source = from === 'git' ? `git+${pathToFileURL(ROOT)}` : pack(scratch.path);
    for (const place of chosen(['local', 'global'])) console.log(`${from}, ${place}: ${trial(source, place)}`);
  }
});
