import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fidelityOf } from '#app/analysers/talking-head/fidelity.ts';
import type { HeadModel } from '#app/analysers/talking-head/model.ts';
import { trajectoryOf } from '#app/analysers/talking-head/motion.ts';
import { withPauses, wordBeats, type Beat } from '#app/analysers/talking-head/script.ts';
import { performanceOf, planStudy, watchAll } from '#app/analysers/talking-head/study.ts';
import { teachHead, type TaughtHead } from '#app/analysers/talking-head/teach-head.ts';
import { centre } from '#app/analysers/talking-head/watch.ts';
import { hear } from '#app/analysers/words/hearing.ts';
import { learn } from '#app/analysers/words/learn.ts';
import { readSentences } from '#app/analysers/words/sentences.ts';
import { words } from '#app/analysers/words/words.ts';
import { lengthOf, span, toSeconds } from '#app/annotation/time.ts';
import { seeded } from '#app/learning/random.ts';
import type { Rows } from '#app/signal/rows.ts';
import { NOTHING_KNOWN } from '#app/teaching/lesson.ts';
import type { Source } from '#app/teaching/subject.ts';
import { jpegInBase64 } from '#main/media/jpeg.ts';
import { probeMedia } from '#main/media/probe.ts';
import { speak } from '#main/talking-head/speech.ts';
import { openMaterial } from '#main/teaching/material.ts';
import { sampleSpeech } from '#main/teaching/sample-speech.ts';
import { above, atLeast, reported, under, type Figure } from '../figure.ts';
import { stopwatch } from '../stopwatch.ts';
import { PRONUNCIATIONS, splitCorpus, type Clip } from './corpus.ts';
import { wordErrorRate } from './word-errors.ts';

const SEED = 1;
const rounded = (value: number): number => Number(value.toPrecision(4));
const ignore = (): void => undefined;

async function sourceOf({ path, name, words: said }: Clip): Promise<Source> {
  const examples = said.map((word) => ({ ...word, group: name }));
  return { ...NOTHING_KNOWN, ...(await openMaterial({ path }, 'picture', ignore)), examples };
}

/** With `tuning`, it tries the sentences that settings are chosen on, and leaves the test sentences alone. */
export async function measure([mode]: readonly string[]): Promise<Figure[]> {
  const split = splitCorpus();
  if (!split) return [];
  const clips = mode === 'tuning' ? split.tuning : split.tested;
  const taught = split.taught.filter((clip) => !clips.includes(clip));
  console.error(`Teaching a talking head from ${taught.length} sentences.`);
  const elapsed = stopwatch();
  const sources = await Array.fromAsync(taught, sourceOf);
  const head = await teachHead(sources, {
    seed: SEED,
    progress: ignore,
    pronunciations: PRONUNCIATIONS,
    packImage: jpegInBase64,
  });
  const teaching = elapsed();
  const folder = mkdtempSync(join(tmpdir(), 'castline-bench-'));
  try {
    const synthetic = clips.map((clip) => ({ ...clip, path: join(folder, clip.name) }));
    return [
      ...(await againstLikelihood(head, await Array.fromAsync(clips, sourceOf))),
      under(`Head, teaching ${taught.length} sentences, s`, teaching.wall, 300),
      reported('Head, teaching, processor s', teaching.processor),
      ...(await synthesise(head.parameters, clips, synthetic)),
      ...(await lipReading(head, sources, { real: clips, synthetic })),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Phones are timed by the sound, as in the published trial. From words alone, the model must also share out their time. */
async function againstLikelihood(
  { parameters, senses, likeliest }: TaughtHead,
  sources: readonly Source[],
): Promise<Figure[]> {
  const watched = await watchAll(planStudy(sources), ignore);
  const performances = watched.map((each) =>
    performanceOf({ ...each, mouths: centre(each.mouths, parameters.usual) }, senses),
  );
  const real: Rows[] = performances.map(({ trajectory }) => trajectory);
  const compare = (given: string, scripts: readonly (readonly Beat[])[]): Figure[] => {
    const [before, after] = [likeliest, parameters.motion].map((motion) =>
      fidelityOf(
        scripts.map((beats) => trajectoryOf(motion, beats)),
        real,
      ),
    );
    const name = (what: string): string => `Head from ${given}, ${what}`;
    return [
      reported(name('ML, mean square error'), before.error),
      reported(name('MGE, mean square error'), after.error),
      atLeast(name('MGE, error lower by %'), 100 * (1 - after.error / before.error), 7),
      above(name('MGE, correlation (target: ML’s)'), after.correlation, rounded(before.correlation)),
      above(
        name('MGE, first component’s correlation (target: ML’s)'),
        after.firstCorrelation,
        rounded(before.firstCorrelation),
      ),
      under(
        name('MGE, global variance off the real one, % (target: ML’s)'),
        100 * Math.abs(1 - after.variance),
        rounded(100 * Math.abs(1 - before.variance)),
      ),
    ];
  };
  return [
    reported('Head, sentences tested', real.length),
    ...compare(
      'phones',
      performances.map(({ beats }) => beats),
    ),
    ...compare(
      'words',
      watched.map((each) => withPauses(wordBeats(each.words, senses.lexicon), lengthOf(each.sentence))),
    ),
  ];
}

async function synthesise(model: HeadModel, clips: readonly Clip[], synthetic: readonly Clip[]): Promise<Figure[]> {
  console.error('Speaking.');
  const elapsed = stopwatch();
  let seconds = 0;
  for (const [place, clip] of clips.entries()) {
    const media = await probeMedia(clip.path);
    const speech = { stretch: span(0, media.duration), words: clip.words, sound: { media, stream: 0 } };
    await speak(model, { ...speech, path: synthetic[place].path, sources: [] }, ignore);
    seconds += toSeconds(media.duration);
  }
  const { wall, processor } = elapsed();
  return [
    atLeast('Head, synthesis, × real time', seconds / wall, 1),
    reported('Head, synthesis, × real time, by the processor', seconds / processor),
  ];
}

/** The reader is taught on real video alone, and reads the written files. */
async function lipReading(
  { senses: { lexicon } }: TaughtHead,
  sources: readonly Source[],
  videos: Record<string, readonly Clip[]>,
): Promise<Figure[]> {
  console.error('Teaching the lip reader.');
  const sentences = (await Array.fromAsync(sources, (source) => readSentences(source))).flat();
  const reader = learn(sentences, { lexicon, strangers: await hear(await sampleSpeech()) }, seeded(SEED));
  return Array.fromAsync(Object.entries(videos), async ([kind, clips]) => {
    const read = await Array.fromAsync(
      clips,
      async (clip) => (await words.apply(reader, await sourceOf(clip), ignore, { use: 'lips' })).segments,
    );
    return reported(
      `Lip reader on ${kind} video, WER %`,
      wordErrorRate(
        clips.map((clip) => clip.words),
        read,
      ),
    );
  });
}
