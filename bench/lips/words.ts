import { alignText } from '#app/analysers/words/align.ts';
import { courseOf } from '#app/analysers/words/course.ts';
import { hear } from '#app/analysers/words/hearing.ts';
import { learnLips, LIP_TRAINING } from '#app/analysers/words/learn.ts';
import { REDUCTIONS, type LipFeatures } from '#app/analysers/words/lip-features.ts';
import type { WordModel } from '#app/analysers/words/model.ts';
import { passageOf, STEP, type Senses } from '#app/analysers/words/passage.ts';
import { pronounce, readPronunciations, type Lexicon } from '#app/analysers/words/pronunciations.ts';
import { readWords } from '#app/analysers/words/read-words.ts';
import { METHODS, Reader, type Method } from '#app/analysers/words/reader.ts';
import { see } from '#app/analysers/words/seeing.ts';
import { readSentences, type Sentence } from '#app/analysers/words/sentences.ts';
import { learnAndTest } from '#app/analysers/words/teach-words.ts';
import { words } from '#app/analysers/words/words.ts';
import type { Labelled } from '#app/annotation/segment.ts';
import { span, toSeconds } from '#app/annotation/time.ts';
import { seeded } from '#app/learning/random.ts';
import { NOTHING_KNOWN } from '#app/teaching/lesson.ts';
import { accuracyOf } from '#app/teaching/report.ts';
import type { Material } from '#app/teaching/subject.ts';
import { openMaterial } from '#main/teaching/material.ts';
import { sampleSpeech } from '#main/teaching/sample-speech.ts';
import { atLeast, atMost, percentile, reported, under, type Figure } from '../figure.ts';
import { stopwatch } from '../stopwatch.ts';
import { samplesOf } from '../voices/wav.ts';
import { babblers, inBabble } from './babble.ts';
import { PRONUNCIATIONS, splitCorpus, type Clip } from './corpus.ts';
import { wordErrorRate } from './word-errors.ts';

const BABBLE_DECIBELS = [10, 5, 0, -5];
/** Sentences on which recognition is timed, from opening the file. */
const TIMED = 20;
const SEED = 1;

type Tested = Clip & Senses & { readonly duration: number };
type Rates = Record<Method, number>;

const ignore = (): void => undefined;
const open = ({ path }: Clip): Promise<Material> => openMaterial({ path }, 'sound', ignore);
const rounded = (value: number): number => Number(value.toFixed(2));

/** With `tuning`, it tries the sentences that settings are chosen on, and leaves the test sentences alone. */
export async function measure([mode]: readonly string[]): Promise<Figure[]> {
  const split = splitCorpus();
  if (!split) return [];
  const clips = mode === 'tuning' ? split.tuning : split.tested;
  const taught = split.taught.filter((clip) => !clips.includes(clip));
  const labels = taught.flatMap((clip) => clip.words.map(({ label }) => label));
  const lexicon = await pronounce(labels, readPronunciations(PRONUNCIATIONS));

  console.error(`Teaching ${taught.length} sentences.`);
  const teachingTime = stopwatch();
  const sentences: Sentence[] = [];
  for (const clip of taught) {
    const examples = clip.words.map((word) => ({ ...word, group: clip.name }));
    sentences.push(...(await readSentences({ ...NOTHING_KNOWN, ...(await open(clip)), examples })));
  }
  const { parameters: model, report } = learnAndTest(
    sentences,
    { lexicon, strangers: await hear(await sampleSpeech()) },
    SEED,
    ignore,
  );
  const teaching = teachingTime();
  console.error(`Taught in ${rounded(teaching.wall)} s, ${rounded(teaching.processor)} s of the processor.`);

  const tested: Tested[] = await Array.fromAsync(clips, async (clip) => {
    const material = await open(clip);
    const { duration } = material;
    return { ...clip, duration, energies: await hear(material.sound()), mouths: await see(material) };
  });
  const reader = new Reader(model);
  const lips = ratesOf(reader, tested, 'lips alone', { energies: null });
  const clean = ratesOf(reader, tested, 'sound alone', { mouths: null });
  const figures = [
    ...byMethod('Sound, clean', clean, 2),
    ...byMethod('Both, clean', ratesOf(reader, tested, 'both')),
    ...byMethod('Lips, LDG', lips, 14),
    ...(await inNoise(reader, tested, lips)),
    ...alignment(model, tested, lexicon),
    ...timing(reader, tested),
    ...(await recognitionSpeed(model, tested.slice(0, TIMED))),
    under(`Teaching ${taught.length} sentences, s`, teaching.wall, 300),
    reported('Teaching, processor s', teaching.processor),
    reported('Teaching, its own score, %', 100 * accuracyOf(report)),
  ];
  console.error(figures.map(({ name, value }) => `${name}: ${rounded(value)}`).join('\n'));
  return [...figures, ...otherLipFeatures(model, sentences, lexicon, tested)];
}

function ratesOf(
  reader: Reader,
  tested: readonly Tested[],
  name: string,
  less: Partial<Senses> = {},
  methods: readonly Method[] = METHODS,
): Rates {
  const read = tested.map((each) => reader.read(passageOf({ ...each, ...less }, 0, Math.ceil(each.duration / STEP))));
  const truths = tested.map((each) => each.words);
  const rates = methods.map((method) => [
    method,
    rounded(
      wordErrorRate(
        truths,
        read.map((each) => each[method]),
      ),
    ),
  ]);
  console.error(`Read ${name}: ${rates.map((rate) => rate.join(' ')).join(', ')}.`);
  return Object.fromEntries(rates);
}

/** The target is for the combination, which is what users get. */
function byMethod(name: string, rates: Rates, target?: number): Figure[] {
  return METHODS.map((method) => {
    const title = `${name}, ${method}, WER %`;
    return method === 'combination' && target !== undefined
      ? atMost(title, rates[method], target)
      : reported(title, rates[method]);
  });
}

async function inNoise(reader: Reader, tested: readonly Tested[], lips: Rates): Promise<Figure[]> {
  const [talkers, random] = [await babblers(), seeded(SEED)];
  const samples = await Array.fromAsync(tested, ({ path }) => samplesOf(path));
  const figures: Figure[] = [];
  for (const decibels of BABBLE_DECIBELS) {
    const noisy = await Array.fromAsync(tested, async (clip, at) => ({
      ...clip,
      energies: await hear(inBabble(clip, samples[at], talkers, decibels, random)),
    }));
    const sound = ratesOf(reader, noisy, `sound at ${decibels} dB`, { mouths: null });
    const both = ratesOf(reader, noisy, `both at ${decibels} dB`);
    const target = Math.min(lips.combination, sound.combination / (decibels === 0 ? 2 : 1));
    figures.push(...byMethod(`Sound, ${decibels} dB`, sound), ...byMethod(`Both, ${decibels} dB`, both, target));
  }
  return figures;
}

/** An edge that two words share counts once. */
function alignment({ phones }: WordModel, tested: readonly Tested[], lexicon: Lexicon): Figure[] {
  const errors = tested.flatMap(({ words: truth, energies, duration }) => {
    const text: Labelled = { ...span(0, duration), label: truth.map(({ label }) => label).join(' ') };
    return alignText(phones, energies!, text, lexicon).words.flatMap(({ begin, end }, at) => [
      ...(truth[at].begin === truth[at - 1]?.end ? [] : [Math.abs(begin - truth[at].begin) / 1000]),
      Math.abs(end - truth[at].end) / 1000,
    ]);
  });
  return [
    atMost('Alignment, median word boundary error, ms', percentile(errors, 50), 25),
    reported('Alignment, 90th percentile, ms', percentile(errors, 90)),
  ];
}

/** The edges at pauses, which are the hardest, of sentences that are read from sound and lips. */
function timing(reader: Reader, tested: readonly Tested[]): Figure[] {
  const errors = tested.slice(0, TIMED).flatMap((clip) => {
    const read = readWords(reader, clip, Math.ceil(clip.duration / STEP));
    return [(read[0]?.begin ?? 0) - clip.words[0].begin, (read.at(-1)?.end ?? 0) - clip.words.at(-1)!.end];
  });
  return [reported('Reading, median error of sentence edges, ms', percentile(errors.map(Math.abs), 50) / 1000)];
}

async function recognitionSpeed(model: WordModel, tested: readonly Tested[]): Promise<Figure[]> {
  const elapsed = stopwatch();
  for (const clip of tested) await words.apply(model, await open(clip), ignore);
  const { wall, processor } = elapsed();
  const seconds = toSeconds(tested.reduce((sum, { duration }) => sum + duration, 0));
  return [
    atLeast('Recognition from both, × real time', seconds / wall, 10),
    reported('Recognition from both, × real time, by the processor', seconds / processor),
  ];
}

/** They are compared by the HMM, so no network is trained. */
function otherLipFeatures(
  model: WordModel,
  sentences: readonly Sentence[],
  lexicon: Lexicon,
  tested: readonly Tested[],
): Figure[] {
  const course = courseOf(sentences, lexicon);
  const others = (Object.keys(REDUCTIONS) as LipFeatures[]).filter((kind) => kind !== 'LDG');
  return others.map((kind) => {
    const reader = new Reader({
      ...model,
      lips: learnLips(course, kind, seeded(SEED), { ...LIP_TRAINING, units: 4, mostUpdates: 0 }),
    });
    const rates = ratesOf(reader, tested, `lips by ${kind}`, { energies: null }, ['coupled HMM']);
    return reported(`Lips, ${kind}, coupled HMM, WER %`, rates['coupled HMM']);
  });
}
