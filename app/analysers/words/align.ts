import type { Labelled } from '../../annotation/segment.ts';
import { byTime, fromSeconds, span, toSeconds } from '../../annotation/time.ts';
import { Failure } from '../../failure.ts';
import { emissions } from '../../learning/hmm.ts';
import { joinChains, leftToRightChain } from '../../learning/markov-chain.ts';
import { softmax } from '../../learning/softmax.ts';
import { likeliestPath } from '../../learning/trellis.ts';
import { mean } from '../../learning/vectors.ts';
import { pickColumns, sliceRows, type Rows } from '../../signal/rows.ts';
import type { Found, Material, Proposal } from '../../teaching/subject.ts';
import type { Progress } from '../inputs.ts';
import { FRAME, frameAt, hear, phoneFeatures } from './hearing.ts';
import { PAUSE_STATE, STATES_PER_PHONE, statesOf, type PhoneModels } from './phone-models.ts';
import { isSilence, pronounce, spellingOf, type Lexicon } from './pronunciations.ts';

/** Of one segment of a transcript. Memory grows as their product. */
const [LONGEST_SECONDS, MOST_PHONES] = [60, 800];
/** The log chance of a pause between words. It is low, lest the closure of a stop be taken for one. */
const LOG_HESITATION = -30;
/** Frames overlap, so their evidence counts for less in a confidence. */
const CONFIDENCE_SCALE = 0.3;

export interface Aligned {
  readonly words: Proposal[];
  readonly phones: Proposal[];
}

/** The words of a text as they are written, without the punctuation that stands alone. */
export function wordsIn(text: string): string[] {
  return text.split(/[\s–—]+/).filter((word) => spellingOf(word) !== '');
}

/** A segment that cannot be aligned is left out with a note, unless none can. */
export async function alignTranscript(
  models: PhoneModels,
  material: Material,
  transcript: readonly Labelled[],
  own: Lexicon,
  progress: Progress,
): Promise<Found> {
  const texts = transcript.filter((text) => wordsIn(text.label).length > 0 && !isSilence(text));
  if (texts.length === 0) throw new Failure(`The transcript of ${material.name} has no words.`);
  const lexicon = await pronounce(
    texts.flatMap(({ label }) => wordsIn(label)),
    own,
  );
  const energies = await hear(material.sound());
  const notes: string[] = [];
  const aligned = texts.flatMap((text, done) => {
    progress(done / texts.length);
    try {
      return alignText(models, energies, text, lexicon);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      notes.push(`In ${material.name}, ${error.message}`);
      return [];
    }
  });
  if (aligned.length === 0) throw new Failure(notes[0]);
  const all = (list: keyof Aligned): Proposal[] => aligned.flatMap((each) => each[list]).sort(byTime);
  return { segments: all('words'), phones: all('phones'), notes };
}

/** Places the words of one segment, and their phones, within it. Confidence is how well the sound fits the phones. */
export function alignText(models: PhoneModels, energies: Rows, text: Labelled, lexicon: Lexicon): Aligned {
  const words = wordsIn(text.label);
  const said = words.map((word) => lexicon.get(spellingOf(word))!);
  const [first, last] = [frameAt(text.begin, energies), frameAt(text.end, energies)];
  const refuse = (flaw: string): never => {
    throw new Failure(`the text at ${toSeconds(text.begin)} s ${flaw}.`);
  };
  if ((last - first) * FRAME > fromSeconds(LONGEST_SECONDS) || said.flat().length > MOST_PHONES)
    refuse(`is longer than the limit of ${LONGEST_SECONDS} s or ${MOST_PHONES} phones: split it into sentences`);
  if (last - first < said.flat().length * STATES_PER_PHONE) refuse('has more words than fit in its time');

  // Pauses have the even places, and words the odd ones.
  const parts = [[PAUSE_STATE], ...said.flatMap((phones) => [statesOf(phones), [PAUSE_STATE]])];
  const chain = joinChains(
    parts.map(({ length }) => leftToRightChain(length)),
    (from, to) => {
      const [before, after] = [from ?? -1, to ?? parts.length];
      if (after === before + 1) return after % 2 === 0 && after > 0 && after < parts.length - 1 ? LOG_HESITATION : 0;
      return after === before + 2 && before % 2 !== 0 ? 0 : -Infinity;
    },
  );
  const states = parts.flat();
  const scores = emissions(models, phoneFeatures(sliceRows(energies, first, last)));
  const { path } = likeliestPath(chain, pickColumns(scores, states));
  const fits = Array.from(path, (place, frame) => fitOf(sliceRows(scores, frame, frame + 1), states[place]));
  const timed = (label: string, place: number, count: number): Proposal => {
    const [from, to] = [path.indexOf(place), path.lastIndexOf(place + count - 1) + 1];
    return { ...span((first + from) * FRAME, (first + to) * FRAME), label, confidence: mean(fits.slice(from, to)) };
  };
  const starts = words.map((_, word) => chain.owners.indexOf(2 * word + 1));
  return {
    words: words.map((label, word) => timed(label, starts[word], said[word].length * STATES_PER_PHONE)),
    phones: said.flatMap((phones, word) =>
      phones.map((label, at) => timed(label, starts[word] + at * STATES_PER_PHONE, STATES_PER_PHONE)),
    ),
  };
}

/** The chance, by one frame alone, of the phone that has this state. */
function fitOf({ data }: Rows, state: number): number {
  const chances = softmax(Float64Array.from(data, (score) => CONFIDENCE_SCALE * score));
  const first = state - (state % STATES_PER_PHONE);
  return chances.subarray(first, first + STATES_PER_PHONE).reduce((sum, chance) => sum + chance);
}
