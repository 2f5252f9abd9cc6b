import type { Labelled } from '../../annotation/segment.ts';
import { equalParts, span } from '../../annotation/time.ts';
import { alignInTurn, evenPath, fitStateMixtures } from '../../learning/hmm.ts';
import type { Mixture } from '../../learning/mixture.ts';
import { joinRows, rowCount, sliceRows, type Rows } from '../../signal/rows.ts';
import { FRAME, frameAt } from './hearing.ts';
import { PHONES, spellingOf, type Lexicon } from './pronunciations.ts';

export const STATES_PER_PHONE = 3;
/** The last state, after those of every phone. */
export const PAUSE_STATE = PHONES.length * STATES_PER_PHONE;
/** The Gaussians in a state, in each round of aligning and refitting. */
const ROUNDS = [1, 1, 1, 4];
/** Pauses are long and alike, so only one frame in this many is learnt from. */
const PAUSE_STRIDE = 5;

/** A mixture over `phoneFeatures` for each state of each phone, and one for pauses. */
export type PhoneModels = readonly Mixture[];

/** A stretch of `phoneFeatures`, and all the words in it, timed from its start. */
export interface Spoken {
  readonly features: Rows;
  readonly words: readonly Labelled[];
}

export function statesOf(phones: readonly string[]): number[] {
  return phones.flatMap((phone) =>
    Array.from({ length: STATES_PER_PHONE }, (_, part) => PHONES.indexOf(phone) * STATES_PER_PHONE + part),
  );
}

/** Viterbi training, from equal parts of each word. The words keep the edges that they were given. */
export function fitPhoneModels(spoken: readonly Spoken[], lexicon: Lexicon): PhoneModels {
  const rows = joinRows(spoken.map(({ features }) => features));
  let models: PhoneModels | null = null;
  for (const components of ROUNDS) {
    const states = spoken.flatMap(({ features, words }) => {
      const own = Array.from({ length: rowCount(features) }, (_, frame) => (frame % PAUSE_STRIDE ? -1 : PAUSE_STATE));
      for (const word of words) {
        const first = frameAt(word.begin, features);
        const within = sliceRows(features, first, frameAt(word.end, features));
        const turns = statesOf(lexicon.get(spellingOf(word.label))!);
        const path = models ? pathThrough(models, turns, within) : evenPath(turns.length, rowCount(within));
        path.forEach((turn, frame) => (own[first + frame] = turns[turn]));
      }
      return own;
    });
    models = fitStateMixtures(rows, states, PAUSE_STATE + 1, components);
  }
  return models!;
}

/** The timed phones of one timed word, which they fill. In a word too short for their states they are equally long. */
export function phonesWithin(models: PhoneModels, features: Rows, word: Labelled, lexicon: Lexicon): Labelled[] {
  const phones = lexicon.get(spellingOf(word.label))!;
  const first = frameAt(word.begin, features);
  const within = sliceRows(features, first, frameAt(word.end, features));
  if (rowCount(within) < phones.length * STATES_PER_PHONE)
    return equalParts(word, phones.length).map(({ begin, end }, place) => ({ begin, end, label: phones[place] }));
  const path = pathThrough(models, statesOf(phones), within);
  const inner = phones.slice(1).map((_, place) => (first + path.indexOf((place + 1) * STATES_PER_PHONE)) * FRAME);
  const edges = [word.begin, ...inner, word.end];
  return phones.map((label, place) => ({ ...span(edges[place], edges[place + 1]), label }));
}

function pathThrough(models: PhoneModels, states: readonly number[], rows: Rows): Int32Array {
  return alignInTurn(
    states.map((state) => models[state]),
    rows,
  );
}
