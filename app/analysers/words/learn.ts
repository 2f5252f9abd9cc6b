import { anyOf, between, shuffled, type Random } from '../../learning/random.ts';
import { joinRows, pickRows, sliceRows, type Rows } from '../../signal/rows.ts';
import { inBabble, voiceOf } from './babble.ts';
import { courseOf, type Course } from './course.ts';
import { fitGrammar } from './grammar.ts';
import { frameAt } from './hearing.ts';
import { LIP_FEATURES, REDUCTIONS, type LipFeatures } from './lip-features.ts';
import type { WordModel } from './model.ts';
import { isSeenAt, lipRows, soundRows, STEP } from './passage.ts';
import { PHONES, type Lexicon } from './pronunciations.ts';
import { misplaced } from './seeing.ts';
import type { Sentence } from './sentences.ts';
import { fitStream, type Lessons, type Stream, type Training } from './stream.ts';
import { firstStates, PAUSE } from './vocabulary.ts';

/** Pauses are long and alike, so only this share of their steps is learnt from. */
const PAUSE_SHARE = 0.25;
/** The frames that lip features are found from. Finding their neighbours takes time as the square of this. */
const MOST_LIP_FRAMES = 4000;
/** Each sentence is seen this many times: a little off centre, nearer or further, and faster or slower. */
const VIEWINGS = 3;
const MISPLACEMENTS = 32;
const PACES = [0.8, 1.2] as const;
const BABBLINGS = 2;
/** Lips are the harder to read, and repay a larger network. */
const SOUND_TRAINING: Training = { units: 256, noise: 0.5, mostUpdates: 350_000 };
export const LIP_TRAINING: Training = { units: 448, noise: 0.3, mostUpdates: 600_000 };

export interface Aids {
  readonly lexicon: Lexicon;
  /** The band energies of other people's talk. */
  readonly strangers: Rows;
}

export function learn(sentences: readonly Sentence[], { lexicon, strangers }: Aids, random: Random): WordModel {
  const course = courseOf(sentences, lexicon);
  const { phones, words } = course;
  const places = new Map(words.map(({ label }, place) => [label, place]));
  const said = sentences.map((sentence) => sentence.words.map(({ label }) => places.get(label)!));
  return {
    pronunciations: Array.from(lexicon, ([word, own]) => `${word} ${own.join(' ')}`).join('\n'),
    phones,
    words,
    grammar: fitGrammar(said, words.length),
    sound: learnSound(course, random),
    noisySound: learnNoisySound(course, strangers, random),
    lips: learnLips(course, 'LDG', random),
  };
}

export function learnSound({ words, sentences }: Course, random: Random): Stream {
  const lessons = sentences.map(({ energies, steps, states }) => lessonsOf(soundRows(energies, steps), states, random));
  return fitStream(joined(lessons), firstStates(words).at(-1)!, SOUND_TRAINING, random);
}

/** The babble is of the talker and of strangers. */
export function learnNoisySound({ words, sentences }: Course, strangers: Rows, random: Random): Stream {
  const own = sentences
    .map(({ energies, words: said }) =>
      sliceRows(energies, frameAt(said[0].begin, energies), frameAt(said.at(-1)!.end, energies)),
    )
    .filter(({ data }) => data.length > 0)
    .map(voiceOf);
  const others = voiceOf(strangers);
  const voices = [others, ...own.flatMap((voice) => [voice, others])];
  const lessons = sentences.flatMap(({ energies, steps, states }) =>
    Array.from({ length: BABBLINGS }, () => inBabble(energies, voices, random)).map((heard) =>
      lessonsOf(soundRows(heard, steps), states, random),
    ),
  );
  return fitStream(joined(lessons), firstStates(words).at(-1)!, SOUND_TRAINING, random);
}

/** Null unless the mouth is seen in most of the sentences. */
export function learnLips(
  { words, sentences }: Course,
  kind: LipFeatures,
  random: Random,
  training: Training = LIP_TRAINING,
): WordModel['lips'] {
  const seen = sentences.flatMap(({ mouths, ...rest }) => (mouths ? { ...rest, mouths } : []));
  const phones = [-1, ...words.flatMap((word) => word.phones.map((phone) => PHONES.indexOf(phone)))];
  const spoken = seen.flatMap(({ mouths, states }) =>
    Array.from(mouths.times, (time, frame) => ({ mouths, frame, state: states[Math.floor(time / STEP)] })),
  );
  const frames = shuffled(
    spoken.filter(({ state }) => state !== PAUSE),
    random,
  ).slice(0, MOST_LIP_FRAMES);
  if (seen.length <= sentences.length / 2 || frames.length === 0) return null;
  const waves = joinRows(frames.map(({ mouths, frame }) => sliceRows(mouths.rows, frame, frame + 1)));
  const { mean, axes } = REDUCTIONS[kind](
    waves,
    frames.map(({ state }) => phones[state]),
    LIP_FEATURES,
  );
  const features = { mean, axes };
  const views = Array.from({ length: MISPLACEMENTS }, () => misplaced(features, random));
  const lessons = seen.flatMap(({ mouths, steps, states }) =>
    Array.from({ length: VIEWINGS }, () => {
      const rows = lipRows(mouths, steps, anyOf(views, random), between(...PACES, random));
      return lessonsOf(rows, states, random, (step) => isSeenAt(mouths, step));
    }),
  );
  return { features, ...fitStream(joined(lessons), phones.length, training, random) };
}

function lessonsOf(
  rows: Rows,
  states: readonly number[],
  random: Random,
  isKnown?: (step: number) => boolean,
): Lessons {
  const steps = [...states.keys()].filter(
    (step) => (states[step] !== PAUSE || random() < PAUSE_SHARE) && (isKnown?.(step) ?? true),
  );
  return { rows: pickRows(rows, steps), states: steps.map((step) => states[step]) };
}

function joined(lessons: readonly Lessons[]): Lessons {
  return { rows: joinRows(lessons.map(({ rows }) => rows)), states: lessons.flatMap(({ states }) => states) };
}
