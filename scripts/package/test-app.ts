// Runs the end-to-end tests of the main job against the app that `npm run package` left in release/.
import { cpSync, existsSync, mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Failure } from '#app/failure.ts';
import { withDisplay } from '../display.ts';
import { runScript, statusOf } from '../steps.ts';
import { useTestModels } from '../test-models.ts';
import { unpackedApp } from './unpacked-app.ts';

await runScript(async () => {
  const { folder, program } = unpackedApp();
  if (!existsSync(folder)) throw new Failure(`${folder} is missing: run "npm run package -- --dir" first.`);
  const [problem] = await useTestModels();
  if (problem) throw new Failure(problem);
  // Inside the checkout, a package that was left out of the app would be found in node_modules all the same.
  using copy = mkdtempDisposableSync(join(tmpdir(), 'castline app '));
  cpSync(folder, copy.path, { recursive: true, verbatimSymlinks: true });
  process.env.CASTLINE_PACKAGED = join(copy.path, program);
  delete process.env.ELECTRON_RUN_AS_NODE;
  process.exitCode = statusOf(withDisplay('playwright test e2e/index.spec.ts e2e/exchange.spec.ts e2e/teach.spec.ts'));
});
