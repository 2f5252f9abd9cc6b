import { parseArgs } from 'node:util';
import { Failure } from '#app/failure.ts';
import { inColumns } from '#main/cli/columns.ts';
import { withDisplay } from '../display.ts';
import { hasDisplay, runScript, step } from '../steps.ts';
import { HINDRANCES, KILLS, runTrials, type Named, type Outcome } from './trials.ts';

const USUAL_KILLS = 200;
/** For so many kills, there is one round of a full disk, a read-only folder or a cut download. */
const KILLS_PER_HINDRANCE = 5;

function inTurn(trials: readonly Named[], count: number, only: string): Named[] {
  const chosen = trials.filter(([name]) => name.includes(only));
  return chosen.length === 0 ? [] : Array.from({ length: Math.ceil(count) }, (_, n) => chosen[n % chosen.length]);
}

function summary(outcomes: readonly Outcome[]): string {
  const rows = [...Map.groupBy(outcomes, ({ name }) => name).set('all', [...outcomes])].map(([name, own]) => [
    name,
    `${own.length}`,
    `${own.reduce((sum, { acknowledged }) => sum + acknowledged, 0)}`,
    (Math.max(0, ...own.map(({ lingered }) => lingered)) / 1000).toFixed(1),
    `${own.filter(({ problem }) => problem !== null).length}`,
  ]);
  return inColumns([['fault', 'rounds', 'acknowledged', 'last process gone (s)', 'failed'], ...rows]);
}

await runScript(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { seed: { type: 'string', default: '1' }, only: { type: 'string', default: '' } },
  });
  const kills = Number(positionals[0] ?? USUAL_KILLS);
  if (!Number.isInteger(kills) || kills < 1) throw new Failure('The count of kills must be a whole number, 1 or more.');
  if (process.platform === 'win32') throw new Failure('These trials need Linux or macOS.');
  if (!hasDisplay())
    return step(withDisplay(process.argv.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ')));

  const trials = [
    ...inTurn(KILLS, kills, values.only),
    ...inTurn(HINDRANCES, kills / KILLS_PER_HINDRANCE, values.only),
  ];
  const outcomes: Outcome[] = [];
  for await (const outcome of runTrials(trials, values.seed)) {
    console.error(`${outcomes.push(outcome)} of ${trials.length}, ${outcome.name}: ${outcome.problem ?? 'passed'}`);
  }
  console.log(summary(outcomes));
  if (outcomes.some(({ problem }) => problem !== null)) process.exitCode = 1;
});
