import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Failure } from '#app/failure.ts';
import type { Figure } from '../figure.ts';
import { hasCorpus, programme } from '../index/inputs.ts';
import { analysisKey, findingsOf } from './analyses.ts';
import { openPass } from './desk.ts';
import { FIRST_PASSES } from './first-passes.ts';
import { svgPlot, textPlot } from './plot.ts';
import { recognitionFigures, verdictsOn, type Episode, type Verdict } from './recognition.ts';
import { regroupingFigures } from './regrouping.ts';
import { speedOf, tiled } from './speed.ts';
import { effortOf, figuresOf, oracleFigure, panelOf, runTrial, trustIn, type Trial } from './trial.ts';
import { readTruth } from './truth.ts';

const PLOT = join(import.meta.dirname, '../../.cache/review.svg');
/** By cast and seed. Seeds 501 to 510 are for tuning. */
const PROGRAMMES = 'studio-951,wild-952,studio-953,wild-954';
const SECONDS = 300;
const LONG = { name: 'studio-955', seconds: 31 * 60 };
/** Of the long programme, for five hours. */
const COPIES = 10;

type Tried = Trial & { readonly kind: string };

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
  const [names, key] = [values.programmes.split(','), values.analysis];
  const trials: Tried[] = [];
  for (const name of names) trials.push(...(await trialsOf(name, SECONDS, key)));
  const longTrials = await trialsOf(LONG.name, LONG.seconds, key);
  const sets = [
    ...Map.groupBy(trials, ({ kind }) => kind),
    ['five minutes, pooled', trials] as const,
    ['31 minutes, pooled', longTrials] as const,
  ];
  writeFileSync(PLOT, svgPlot(sets.map(([name, own]) => panelOf(name, own))));
  console.error(`${textPlot(panelOf('five minutes', trials))}\nEach kind is plotted in ${PLOT}.`);

  const long = await fileOf(LONG.name, LONG.seconds);
  const found = await findingsOf(long, 'classic', key);
  return [
    ...sets.flatMap(([name, own]) => figuresOf(name, own)),
    ...[...Map.groupBy(trials, ({ kind }) => kind)].map(([kind, own]) => oracleFigure(kind, own)),
    ...trustIn([...trials, ...longTrials]),
    ...regroupingFigures(trials),
    ...(await recognitionAmong(names, key)),
    ...speedOf('31 minutes', await openPass(long, found), 200),
    ...speedOf('five hours, tiled', await openPass(long, tiled(found, COPIES)), 1000),
  ];
}

function fileOf(name: string, seconds: number): Promise<string> {
  const [cast, seed] = name.split('-');
  return programme(`${cast}.mpg`, cast, { seed: Number(seed), seconds, size: cast === 'wild' ? '640x360' : '352x288' });
}

async function trialsOf(name: string, seconds: number, key: string): Promise<Tried[]> {
  const file = await fileOf(name, seconds);
  const trials: Tried[] = [];
  for (const [kind, make] of Object.entries(FIRST_PASSES)) {
    const { heard, found } = await make(file, key);
    const trial = await runTrial(file, heard, found);
    const [ours, theirs] = (['queue', 'byHand'] as const).map((who) => effortOf(trial, who).actions);
    const removable = (trial.queue[0].confusion - trial.floor).toFixed(1);
    console.error(`${name}, ${kind}: ${removable} s to remove; queue ${ours}, by hand ${theirs}`);
    trials.push({ ...trial, kind });
  }
  return trials;
}

/** Between every two programmes of one cast, each way round. The names are always given in a clean one. */
async function recognitionAmong(names: readonly string[], key: string): Promise<Figure[]> {
  const episodes: { cast: string; clean: Episode; noisy: Episode }[] = [];
  for (const name of names) {
    const heard = await fileOf(name, SECONDS);
    const truth = await readTruth(heard);
    episodes.push({
      cast: name.split('-')[0],
      clean: { truth, heard, found: await findingsOf(heard, 'neural', key) },
      noisy: { truth, ...(await FIRST_PASSES.noise(heard, key)) },
    });
  }
  const figures: Figure[] = [];
  for (const state of ['clean', 'noisy'] as const) {
    const verdicts: Verdict[] = [];
    for (const earlier of episodes) {
      for (const later of episodes.filter((each) => each !== earlier && each.cast === earlier.cast))
        verdicts.push(...(await verdictsOn(earlier.clean, later[state])));
    }
    figures.push(...recognitionFigures(state, verdicts));
  }
  return figures;
}
