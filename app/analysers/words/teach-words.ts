import { overlap } from '../../annotation/time.ts';
import { Failure } from '../../failure.ts';
import { makeFolds } from '../../learning/folds.ts';
import { seeded } from '../../learning/random.ts';
import { requireExamples, tooFew } from '../../teaching/enough.ts';
import { reportOn, type ClassReport, type Trial } from '../../teaching/report.ts';
import type { Proposal, Source, Taught, Teaching } from '../../teaching/subject.ts';
import { wordsIn } from './align.ts';
import { hear } from './hearing.ts';
import { learn, type Aids } from './learn.ts';
import { MOST_WORDS, type WordModel } from './model.ts';
import { isSilence, pronounce, readPronunciations, spellingOf } from './pronunciations.ts';
import { readWords } from './read-words.ts';
import { Reader } from './reader.ts';
import { readSentences, type Sentence } from './sentences.ts';

const FEWEST_EXAMPLES = 3;
/** Each fold learns everything again, so two must do. The score is therefore that of half the examples. */
const FOLDS = 2;
/** The share of the time that goes to decoding and to finding the mouth. */
const READING = 0.35;

export async function teachWords(all: readonly Source[], teaching: Teaching): Promise<Taught<WordModel>> {
  const { progress, seed, speech, pronunciations = '' } = teaching;
  const sources = spelledAlike(all.map(withoutSilences));
  const labels = requireExamples(sources, FEWEST_EXAMPLES, 0);
  if (labels.length > MOST_WORDS)
    throw new Failure(`The examples have ${labels.length} different words, and the limit is ${MOST_WORDS}.`);
  const own = readPronunciations(pronunciations);
  const lexicon = new Map([...own, ...(await pronounce(labels, own))]);
  const sentences: Sentence[] = [];
  for (const [place, source] of sources.entries()) {
    progress((READING * place) / sources.length);
    for (const sentence of await readSentences(source)) sentences.push(sentence);
  }
  const aids = { lexicon, strangers: await hear(await speech!()) };
  return learnAndTest(sentences, aids, seed, (share) => progress(READING + (1 - READING) * share));
}

export function learnAndTest(
  sentences: readonly Sentence[],
  aids: Aids,
  seed: number,
  progress: Teaching['progress'],
): Taught<WordModel> & { readonly report: ClassReport } {
  const random = seeded(seed);
  const groups = sentences.map(({ words }) => ({ group: words[0].group }));
  const folds = makeFolds(groups, FOLDS, random);
  if (folds.length < FOLDS) throw tooFew(FOLDS, 'sentences, half a second or more apart', folds.length);
  const trials = folds.flatMap(({ train, test }, fold) => {
    progress(fold / (FOLDS + 1));
    const taught = train.map((place) => sentences[place]);
    const reader = new Reader(learn(taught, aids, random));
    return test.flatMap((at) => trialsOf(sentences[at], readWords(reader, sentences[at], sentences[at].steps)));
  });
  progress(FOLDS / (FOLDS + 1));
  const parameters = learn(sentences, aids, random);
  const labels = parameters.words.map(({ label }) => label);
  return { parameters, report: { ...reportOn(labels, trials, FOLDS), readsLips: parameters.lips !== null } };
}

function withoutSilences(source: Source): Source {
  return { ...source, examples: source.examples.filter((each) => !isSilence(each)) };
}

/** "Blue" and "blue," are one word, which is written as it most often is. */
function spelledAlike(sources: readonly Source[]): Source[] {
  const written = Map.groupBy(
    sources.flatMap(({ examples }) => examples),
    ({ label }) => label,
  );
  const usual = new Map<string, string>();
  for (const [label] of [...written].sort((first, second) => first[1].length - second[1].length)) {
    if (wordsIn(label).length !== 1)
      throw new Failure(`Teaching words needs one word in each segment, and one has “${label.slice(0, 40)}”.`);
    usual.set(spellingOf(label), label);
  }
  return sources.map((source) => ({
    ...source,
    examples: source.examples.map((each) => ({ ...each, label: usual.get(spellingOf(each.label))! })),
  }));
}

/** A word is right if it was read anywhere in its time. If not, it was taken for what overlaps it most. */
function trialsOf({ words }: Sentence, read: readonly Proposal[]): Trial[] {
  const spare = new Set(read);
  const take = (word: Proposal | undefined): string | null => (word && spare.delete(word) ? word.label : null);
  const over = words.map((word) =>
    read.filter((each) => overlap(each, word) > 0).sort((one, other) => overlap(other, word) - overlap(one, word)),
  );
  const right = words.map(({ label }, at) => take(over[at].find((each) => spare.has(each) && each.label === label)));
  const trials = words.map(({ label }, at) => ({
    truth: label,
    given: right[at] ?? take(over[at].find((each) => spare.has(each))),
  }));
  return [...trials, ...Array.from(spare, ({ label }) => ({ truth: null, given: label }))];
}
