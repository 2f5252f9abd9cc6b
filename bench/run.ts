import { availableParallelism, cpus, loadavg } from 'node:os';
import { Failure } from '#app/failure.ts';
import { withDisplay } from '../scripts/display.ts';
import { hasDisplay, runScript, step } from '../scripts/steps.ts';
import { BENCHMARKS } from './benchmarks.ts';
import { report } from './report.ts';

await runScript(async () => {
  const [name = '', ...args] = process.argv.slice(2);
  if (!Object.hasOwn(BENCHMARKS, name)) {
    throw new Failure(`Name a benchmark, as in \`npm run bench -- NAME\`: ${Object.keys(BENCHMARKS).join(', ')}.`);
  }
  const { needsDisplay, load } = BENCHMARKS[name];
  delete process.env.ELECTRON_RUN_AS_NODE;
  if (needsDisplay && !hasDisplay()) {
    return step(withDisplay(process.argv.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ')));
  }
  const loadBefore = loadavg()[0];
  const figures = await (await load()).measure(args);
  console.log(`${availableParallelism()} cores of ${cpus()[0].model}; load ${loadBefore.toFixed(1)} at the start`);
  console.log(report(figures));
});
