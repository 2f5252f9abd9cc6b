#!/usr/bin/env node
// The `castline` command. It must run on Node 20, where the store's native module cannot, and then hands over to the
// newer runtime that the `node` package installs.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const OLDEST_NODE = 24;
const command = new URL('../../dist/cli.js', import.meta.url);

function fail(sentence) {
  console.error(sentence);
  process.exit(1);
}

function newerRuntime() {
  const require = createRequire(import.meta.url);
  const manifest = require.resolve('node/package.json');
  return join(dirname(manifest), require(manifest).bin.node);
}

async function runUnder(runtime) {
  if (!existsSync(runtime)) fail(`Castline needs Node ${OLDEST_NODE} or later, and ${runtime} was not installed.`);
  const { spawn } = await import('node:child_process');
  const args = [fileURLToPath(command), ...process.argv.slice(2)];
  // The channel carries nothing. Its closing tells the command that this process was killed.
  const child = spawn(runtime, args, { stdio: ['inherit', 'inherit', 'inherit', 'ipc'] });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
  child.on('error', (error) => fail(`${runtime} cannot be run (${error.code}).`));
  child.on('exit', (code, signal) => {
    if (!signal) process.exit(code);
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}

if (!existsSync(command)) fail(`${fileURLToPath(command)} is missing: run "npm run build" first.`);
if (Number.parseInt(process.versions.node) >= OLDEST_NODE) await import(command.href);
else await runUnder(newerRuntime());
