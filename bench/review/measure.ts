import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Failure } from '#app/failure.ts';
import type { Figure } from '../figure.ts';
import { game, hasCorpus, programme } from '../index/inputs.ts';
import { analysisKey, findingsOf } from './analyses.ts';
import { openPass } from './desk.ts';
import { FIRST_PASSES } from './first-passes.ts';
import { svgPlot, textPlot } from './plot.ts';
import { speedOf, tiled } from './speed.ts';
import { effortOf, figuresOf, panelOf, runTrial, trustIn, type Trial } from './trial.ts';

const PLOT = join(import.meta.dirname, '../../.cache/review.svg');
/** By cast and seed. Seeds 501 to 510 are for tuning. */
const PROGRAMMES = 'studio-951,wild-952';
const SECONDS = 300;
/** Of the 31-minute game, for five hours. */
const COPIES = 10;

/** `--programmes studio-501,wild-502` takes others. `--analysis KEY` reuses the findings of an earlier run. */
export async function measure(args: readonly string[]): Promise<Figure[]> {
  if (!hasCorpus) throw new Failure('The review benchmark needs the corpus, from which it makes its programmes.');
  const { values } = parseArgs({
    args: [...args],
    options: {
      programmes: { type: 'string', default: PROGRAMMES },
      analysis: { type: 'string', default: analysisKey() },
    },
  });
  const trials: (Trial & { kind: string })[] = [];
  for (const name of values.programmes.split(',')) {
    const [cast, seed] = name.split('-');
    const size = cast === 'wild' ? '640x360' : '352x288';
    const file = await programme(`${cast}.mpg`, cast, { seed: Number(seed), seconds: SECONDS, size });
    for (const [kind, make] of Object.entries(FIRST_PASSES)) {
      const { heard, found } = await make(file, values.analysis);
      const trial = await runTrial(file, heard, found);
      const [ours, theirs] = [effortOf(trial, 'queue').actions, effortOf(trial, 'byHand').actions];
      const [start, floor] = [trial.queue[0].confusion, trial.floor].map((each) => each.toFixed(1));
      console.error(
        `${name}, ${kind}: ${ours} actions against ${theirs}; ${start} s confused, of which ${floor} s cannot be relabelled`,
      );
      trials.push({ ...trial, kind });
    }
  }
  const kinds = [...Map.groupBy(trials, ({ kind }) => kind), ['pooled', trials] as const];
  writeFileSync(PLOT, svgPlot(kinds.map(([kind, own]) => panelOf(kind, own))));
  console.error(`${textPlot(panelOf('pooled', trials))}\nEach kind is plotted in ${PLOT}.`);

  const long = await game();
  const found = await findingsOf(long, 'classic', values.analysis);
  return [
    ...kinds.flatMap(([kind, own]) => figuresOf(kind, own)),
    ...trustIn(trials),
    ...figuresOf('31 minutes, classic', [await runTrial(long, long, found)]),
    ...speedOf('31 minutes', await openPass(long, found), 200),
    ...speedOf('five hours, tiled', await openPass(long, tiled(found, COPIES)), 1000),
  ];
}
