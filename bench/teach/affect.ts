import { existsSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { affect } from '#app/analysers/affect/affect.ts';
import { classOf } from '#app/analysers/affect/classes.ts';
import type { AffectModel } from '#app/analysers/affect/parameters.ts';
import { SAMPLE_RATE } from '#app/analysers/inputs.ts';
import { fromSeconds, span, toSeconds } from '#app/annotation/time.ts';
import { writeTable } from '#app/formats/csv.ts';
import { seeded, shuffled } from '#app/learning/random.ts';
import { mean } from '#app/learning/vectors.ts';
import { likenessOf } from '#app/scoring/curve-agreement.ts';
import { joinRows } from '#app/signal/rows.ts';
import { AXES, type Affect, type Axis, type Material, type Source } from '#app/teaching/subject.ts';
import { atLeast, reported, under, type Figure } from '../figure.ts';
import { CASTLINE, timed } from '../timed.ts';
import { CORPUS } from '../voices/material.ts';
import { samplesOf, writeWav } from '../voices/wav.ts';

const CLIPS = join(CORPUS, 'affect');
/** Every setting was chosen on the scores of the first four. Those of the others played no part, and are the figures. */
const SPEAKERS = { development: ['03', '08', '09', '10'], test: ['11', '12', '13', '14'] };
const TARGETS = { clips: { valence: 0.5, arousal: 0.85 }, tracking: 0.75, teachingSeconds: 10, timesRealTime: 100 };
const SEED = 1;
const TIMED_EXAMPLES = 50;

interface Clip extends Affect {
  readonly path: string;
  readonly speaker: string;
  readonly samples: Float32Array;
}

interface Trial {
  readonly truth: Affect;
  readonly given: Affect;
  readonly model: AffectModel;
}

/** `affect development` scores the speakers that settings may be chosen on. */
export async function measure([set]: readonly string[]): Promise<Figure[]> {
  if (!existsSync(CLIPS)) {
    console.error('Affect is skipped: ../shared/corpus/affect is absent.');
    return [];
  }
  const clips = await readClips();
  const judged: Trial[] = [];
  const tracked: Trial[] = [];
  for (const speaker of set === 'development' ? SPEAKERS.development : SPEAKERS.test) {
    console.error(`Teaching affect without speaker ${speaker}`);
    const own = clips.filter((clip) => clip.speaker === speaker);
    const { parameters: model } = await affect.teach(clips.filter((clip) => !own.includes(clip)).map(sourceOf), {
      seed: SEED,
      progress() {},
    });
    for (const clip of own)
      judged.push({ truth: clip, given: (await affect.applyWhole(model, materialOf([clip]))).affect!, model });
    tracked.push(...(await trackJoined(model, shuffled(own, seeded(SEED)))));
  }
  return [
    ...AXES.flatMap((axis) => [
      atLeast(`affect of clips: ${axis} correlation`, correlationOf(judged, axis), TARGETS.clips[axis]),
      reported(`affect of clips: ${axis} in three classes (%)`, accuracyOf(judged, axis)),
    ]),
    reported('affect over joined clips: valence correlation', correlationOf(tracked, 'valence')),
    atLeast('affect over joined clips: arousal correlation', correlationOf(tracked, 'arousal'), TARGETS.tracking),
    ...(await measureSpeed(clips)),
  ];
}

/** Whole commands, with their start and their decoding. */
async function measureSpeed(clips: readonly Clip[]): Promise<Figure[]> {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'castline-affect-'));
  const examples = shuffled(clips, seeded(SEED)).slice(0, TIMED_EXAMPLES);
  const rows = examples.map(({ path, samples, valence, arousal }) => [
    path,
    0,
    samples.length / SAMPLE_RATE,
    valence,
    arousal,
  ]);
  writeFileSync(join(folder.path, 'examples.csv'), writeTable([['media', 'begin', 'end', ...AXES], ...rows]));
  const sound = joined(clips);
  writeWav(join(folder.path, 'joined.wav'), sound);
  const teaching = await timed(folder.path, ...CASTLINE, 'teach', 'affect', 'examples.csv', '-o', 'affect.castmodel');
  const applying = await timed(folder.path, ...CASTLINE, 'apply', 'affect.castmodel', 'joined.wav', '-o', 'curves.csv');
  const seconds = sound.length / SAMPLE_RATE;
  return [
    under(`affect: teaching from ${TIMED_EXAMPLES} examples (s)`, teaching.wall, TARGETS.teachingSeconds),
    reported('affect: teaching, processor time (s)', teaching.cpu),
    atLeast('affect: applying (× real time)', seconds / applying.wall, TARGETS.timesRealTime),
    reported('affect: applying, by processor time (× real time)', seconds / applying.cpu),
  ];
}

async function readClips(): Promise<Clip[]> {
  const rows = parse<Record<string, string>>(readFileSync(join(CLIPS, 'ratings.csv')), { columns: true });
  const clips: Clip[] = [];
  for (const { media, speaker, valence, arousal } of rows) {
    const path = join(CLIPS, media);
    clips.push({ path, speaker, valence: Number(valence), arousal: Number(arousal), samples: await samplesOf(path) });
  }
  return clips;
}

function joined(clips: readonly Clip[]): Float32Array {
  return joinRows(clips.map(({ samples }) => ({ data: samples, width: 1 }))).data;
}

function materialOf(clips: readonly Clip[]): Material {
  const data = joined(clips);
  const duration = fromSeconds(data.length / SAMPLE_RATE);
  async function* samples(): AsyncGenerator<Float32Array> {
    yield data;
  }
  const picture = (): never => {
    throw new Error('Affect is heard, not seen.');
  };
  return { name: clips[0].path, duration, sound: () => ({ duration, samples }), picture };
}

function sourceOf(clip: Clip): Source {
  const { speaker: group, valence, arousal } = clip;
  const material = materialOf([clip]);
  const ratings = [{ ...span(0, material.duration), group, valence, arousal }];
  return { ...material, examples: [], background: [], traces: [], ratings };
}

/** A trial for each step of the curves, over clips end to end. The tracker is not told where they meet. */
async function trackJoined(model: AffectModel, clips: readonly Clip[]): Promise<Trial[]> {
  const { valence, arousal } = (await affect.apply(model, materialOf(clips), () => {})).curves!;
  let reached = 0;
  const ends = clips.map(({ samples }) => (reached += samples.length / SAMPLE_RATE));
  return arousal.values.map((value, index) => ({
    truth: clips.at(ends.findIndex((end) => end > toSeconds(index * arousal.step)))!,
    given: { valence: valence.values[index], arousal: value },
    model,
  }));
}

function correlationOf(trials: readonly Trial[], axis: Axis): number {
  return (
    likenessOf(
      trials.map(({ truth }) => truth[axis]),
      trials.map(({ given }) => given[axis]),
    ).correlation ?? 0
  );
}

function accuracyOf(trials: readonly Trial[], axis: Axis): number {
  const isRight = ({ truth, given, model }: Trial): boolean =>
    classOf(truth[axis], model[axis].extent) === classOf(given[axis], model[axis].extent);
  return 100 * mean(trials.map((trial) => Number(isRight(trial))));
}
