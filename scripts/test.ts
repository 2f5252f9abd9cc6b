import { spawnSync } from 'node:child_process';
import { Failure, messageOf } from '#app/failure.ts';
import { withDisplay } from './display.ts';
import { electronExecutable } from './electron.ts';
import { runScript, step } from './steps.ts';
import { useTestModels } from './test-models.ts';

/** Tests that cannot run are skipped on a developer's machine, but never in CI. */
function skip(what: string, reason: string): void {
  if (process.env.CI === 'true') throw new Failure(`${what} must run in CI. ${reason}`);
  console.error(`\n${what} are skipped. ${reason}\n`);
}

async function endToEndCommand(): Promise<string> {
  const electron = await electronExecutable();
  if (spawnSync(electron, ['--eval', '0'], { env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } }).status !== 0) {
    throw new Failure(`${electron} does not start. On Debian it needs libgtk-3-0, libnss3, libasound2 and libgbm1.`);
  }
  return withDisplay('playwright test');
}

await runScript(async () => {
  for (const problem of await useTestModels()) skip('Tests that need a model', problem);
  delete process.env.ELECTRON_RUN_AS_NODE;
  step('vitest run');
  await endToEndCommand().then(step, (error) => skip('The end-to-end tests', messageOf(error)));
});
