import { lengthOf, toSeconds, totalLength } from '../../annotation/time.ts';
import { fitPca, type Projection } from '../../learning/pca.ts';
import { joinRows, pickRows, rowCount, sliceRows, type Rows } from '../../signal/rows.ts';
import { tooFew } from '../../teaching/enough.ts';
import type { Source } from '../../teaching/subject.ts';
import type { Progress } from '../inputs.ts';
import type { MouthRows } from '../lips/mouth-rows.ts';
import { frameAt, hear, phoneFeatures } from '../words/hearing.ts';
import { fitPhoneModels, phonesWithin, type PhoneModels, type Spoken } from '../words/phone-models.ts';
import { isSilence, type Lexicon } from '../words/pronunciations.ts';
import type { Performance } from './motion.ts';
import { withPauses } from './script.ts';
import { sentencesOf, wordsWithin, type Sentence } from './sentences.ts';
import { centre, meanRow, realTrajectory, watch, type Centred } from './watch.ts';

const LEAST_WORDS = 30;
/** One to test, and two to learn from. */
const LEAST_SENTENCES = 3;
/** Of more speech than this, an even sample is taken. */
const MOST_SECONDS = 3600;
export const COMPONENTS = 20;
/** The components are fitted to about this many frames. */
const PCA_FRAMES = 6000;

export interface Planned {
  readonly source: Source;
  readonly sentence: Sentence;
}

/** A sentence that was heard, and in which the mouth was seen. */
export interface Studied<Mouths = Centred> extends Planned, Spoken {
  readonly mouths: Mouths;
}

export function requireWords(planned: readonly Planned[], what: string): void {
  const count = planned.reduce((sum, { sentence }) => sum + sentence.words.length, 0);
  if (count < LEAST_WORDS) throw tooFew(LEAST_WORDS, what, count);
  if (planned.length < LEAST_SENTENCES) throw tooFew(LEAST_SENTENCES, `sentences of ${what}`, planned.length);
}

export function planStudy(sources: readonly Source[]): Planned[] {
  const all = sources.flatMap((source) => {
    const words = source.examples.filter((word) => !isSilence(word));
    return sentencesOf(words, source.duration).map((sentence) => ({ source, sentence }));
  });
  const share = Math.min(1, MOST_SECONDS / toSeconds(totalLength(all.map(({ sentence }) => sentence))));
  return all.filter((_, place) => Math.floor((place + 1) * share) > Math.floor(place * share));
}

export async function watchAll(planned: readonly Planned[], progress: Progress): Promise<Studied<MouthRows>[]> {
  const studied: Studied<MouthRows>[] = [];
  let done = 0;
  for (const [source, own] of Map.groupBy(planned, (each) => each.source)) {
    const energies = await hear(source.sound());
    for (const { sentence: whole } of own) {
      progress(done++ / planned.length);
      const mouths = await watch(source, whole);
      if (!mouths) continue;
      const sentence = { ...whole, ...mouths.shown };
      const heard = sliceRows(energies, frameAt(sentence.begin, energies), frameAt(sentence.end, energies));
      const words = wordsWithin(sentence.words, sentence);
      if (rowCount(heard) > 0) studied.push({ source, sentence, mouths, words, features: phoneFeatures(heard) });
    }
  }
  return studied;
}

export function centreAll(watched: readonly Studied<MouthRows>[]): { studied: Studied[]; usual: Float32Array } {
  requireWords(watched, 'timed words during which a face is seen');
  const usual = meanRow(joinRows(watched.map(({ mouths: { rows } }) => ({ ...rows, data: meanRow(rows) }))));
  return { studied: watched.map((each) => ({ ...each, mouths: centre(each.mouths, usual) })), usual };
}

/** What turns a studied sentence into a performance. */
export interface Senses {
  readonly components: Projection;
  readonly phones: PhoneModels;
  readonly lexicon: Lexicon;
}

export function fitSenses(studied: readonly Studied[], lexicon: Lexicon): Senses {
  const stride = Math.ceil(studied.reduce((sum, { mouths }) => sum + mouths.times.length, 0) / PCA_FRAMES);
  const sample = studied.map(({ mouths: { times, rows } }, place): Rows => {
    return pickRows(
      rows,
      [...times.keys()].filter((frame) => (frame + place) % stride === 0),
    );
  });
  const { mean, axes } = fitPca(joinRows(sample), COMPONENTS);
  return { components: { mean, axes }, phones: fitPhoneModels(studied, lexicon), lexicon };
}

export function performanceOf({ sentence, words, features, mouths }: Studied, senses: Senses): Performance {
  const phones = words.flatMap((word) => phonesWithin(senses.phones, features, word, senses.lexicon));
  const spoken = phones.map(({ begin, end, label }) => ({ begin, end, units: [label] }));
  return {
    beats: withPauses(spoken, lengthOf(sentence)),
    trajectory: realTrajectory(senses.components, mouths, sentence),
  };
}
