import { existsSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import type { SoundModel } from '#app/analysers/sounds/model.ts';
import { sounds } from '#app/analysers/sounds/sounds.ts';
import type { Labelled } from '#app/annotation/segment.ts';
import { toSeconds } from '#app/annotation/time.ts';
import { seeded, shuffled } from '#app/learning/random.ts';
import { mean } from '#app/learning/vectors.ts';
import { sampleSpeech } from '#main/teaching/sample-speech.ts';
import { atLeast, reported, under, type Figure } from '../figure.ts';
import { CASTLINE, timed } from '../timed.ts';
import { CORPUS } from '../voices/material.ts';
import { writeWav } from '../voices/wav.ts';
import {
  actedSpeech,
  clips,
  FOLDS,
  meetingSpeech,
  mixedIntoSpeech,
  wholeClip,
  type Clip,
  type Mix,
} from './sound-material.ts';
import { eventF1, segmentF1 } from './sound-scores.ts';
import { findByStages } from './sound-stages.ts';

/** Settings were chosen on this fold, so each figure is also given without it. */
const DEVELOPMENT_FOLD = 1;
const FEW = 5;
/** Draws of the few examples, for each fold. */
const DRAWS = 3;
const WHOLE = 'clips (%)';
const FROM_FEW = `clips, from ${FEW} examples a class (%)`;
const IN_SPEECH = 'in speech, segment F1';
const TARGETS: Readonly<Record<string, number>> = { [WHOLE]: 85, [FROM_FEW]: 65, [`${IN_SPEECH}, rescored`]: 0.75 };
const SPEED = { teachingSeconds: 10, timesRealTime: 100 };

/** With the word `speed`, only that. */
export async function measure([only]: readonly string[]): Promise<Figure[]> {
  if (!existsSync(join(CORPUS, 'sounds'))) {
    console.error('Sounds are skipped: the corpus is absent.');
    return [];
  }
  const all = await clips();
  const mixes = await Array.fromAsync(FOLDS, async (fold) =>
    mixedIntoSpeech(
      all.filter((clip) => clip.fold === fold),
      await actedSpeech(fold),
      fold,
    ),
  );
  const accuracies = only === 'speed' ? [] : summed(await Array.fromAsync(FOLDS, (fold) => testFold(all, mixes, fold)));
  return [...accuracies, ...(await speed(all, mixes[0]))];
}

async function testFold(all: readonly Clip[], mixes: readonly Mix[], fold: number): Promise<Map<string, number>> {
  console.error(`Sounds: fold ${fold}`);
  const test = all.filter((clip) => clip.fold === fold);
  const tested = new Set(test.map(({ group }) => group));
  const train = all.filter(({ group }) => !tested.has(group));
  if (train.length + test.length < all.length) throw new Error(`Fold ${fold} shares a source with another.`);
  const mix = mixes[FOLDS.indexOf(fold)];
  const meeting = mixedIntoSpeech(test, await meetingSpeech(fold), FOLDS.length + fold);

  const fromClips = await taughtFrom(train);
  const fromFew = await Array.fromAsync({ length: DRAWS }, (_, draw) => taughtFrom(fewOf(train, fold * DRAWS + draw)));
  const { stages, model } = await findByStages(
    mixes.filter((other) => other !== mix),
    mix,
  );
  const f1In = async (taught: SoundModel, where: Mix): Promise<number> =>
    segmentF1(where.examples, await found(taught, where));
  return new Map([
    [WHOLE, await accuracy(fromClips, test)],
    [FROM_FEW, mean(await Array.fromAsync(fromFew, (few) => accuracy(few, test)))],
    ...Array.from(stages, ([stage, events]) => [`${IN_SPEECH}, ${stage}`, segmentF1(mix.examples, events)] as const),
    ['in speech, event F1, rescored', eventF1(mix.examples, stages.get('rescored')!)],
    ['in meetings, segment F1', await f1In(model, meeting)],
    [`${IN_SPEECH}, taught from clips alone`, await f1In(fromClips, mix)],
    [`${IN_SPEECH}, taught from ${FEW} clips a class`, await f1In(fromFew[0], mix)],
  ]);
}

function summed(folds: readonly Map<string, number>[]): Figure[] {
  return [...folds[0].keys()].flatMap((name) => {
    const values = folds.map((fold) => fold.get(name)!);
    const untuned = values.filter((_, at) => FOLDS[at] !== DEVELOPMENT_FOLD);
    const figure = (title: string, value: number): Figure =>
      name in TARGETS ? atLeast(title, value, TARGETS[name]) : reported(title, value);
    return [
      figure(`sounds: ${name}`, mean(values)),
      figure(`sounds: ${name}, without fold ${DEVELOPMENT_FOLD}`, mean(untuned)),
    ];
  });
}

/** Whole commands, with their start and their decoding. */
async function speed(all: readonly Clip[], mix: Mix): Promise<Figure[]> {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'castline-sounds-'));
  const rows = fewOf(all, 0).map(({ file, label }) => ({ media: file, label }));
  writeFileSync(join(folder.path, 'examples.csv'), stringify(rows, { header: true }));
  writeWav(join(folder.path, 'mix.wav'), mix.samples);
  const teaching = await timed(folder.path, ...CASTLINE, 'teach', 'sounds', 'examples.csv', '-o', 'sounds.castmodel');
  const applying = await timed(folder.path, ...CASTLINE, 'apply', 'sounds.castmodel', 'mix.wav', '-o', 'found.csv');
  return [
    under(`sounds: teaching from ${rows.length} examples (s)`, teaching.wall, SPEED.teachingSeconds),
    reported('sounds: teaching, processor time (s)', teaching.cpu),
    atLeast('sounds: applying (× real time)', toSeconds(mix.duration) / applying.wall, SPEED.timesRealTime),
    reported('sounds: applying, by processor time (× real time)', toSeconds(mix.duration) / applying.cpu),
  ];
}

function fewOf(some: readonly Clip[], seed: number): Clip[] {
  return [...Map.groupBy(shuffled(some, seeded(seed)), ({ label }) => label).values()].flatMap((own) =>
    own.slice(0, FEW),
  );
}

async function taughtFrom(examples: readonly Clip[]): Promise<SoundModel> {
  return (await sounds.teach(examples.map(wholeClip), { seed: 1, progress: () => undefined, speech: sampleSpeech }))
    .parameters;
}

async function found(model: SoundModel, mix: Mix): Promise<readonly Labelled[]> {
  return (await sounds.apply(model, mix, () => undefined)).segments;
}

async function accuracy(model: SoundModel, test: readonly Clip[]): Promise<number> {
  const verdicts = await Array.fromAsync(test, (clip) => sounds.applyWhole(model, wholeClip(clip)));
  return 100 * mean(verdicts.map(({ label }, at) => Number(label === test[at].label)));
}
