import { overlap, support } from '../../annotation/time.ts';
import { Failure } from '../../failure.ts';
import { alignInTurn, fitStateMixtures } from '../../learning/hmm.ts';
import { joinRows, pickRows, rowCount, sliceRows, type Rows } from '../../signal/rows.ts';
import { phoneFeatures } from './hearing.ts';
import { MOST_STATES } from './model.ts';
import { FRAMES_PER_STEP, STEP } from './passage.ts';
import { fitPhoneModels, phonesWithin, type PhoneModels } from './phone-models.ts';
import type { Lexicon } from './pronunciations.ts';
import type { Sentence } from './sentences.ts';
import { firstStates, fitVocabulary, statesAlong, withStays, type Word } from './vocabulary.ts';

const REALIGNMENTS = 3;
/** A shorter gap between two words, in microseconds, is shared out between them. */
const SHORTEST_PAUSE = 60_000;

/** Sentences, with the state of the words at each of their steps. */
export interface Course {
  readonly phones: PhoneModels;
  readonly words: readonly Word[];
  readonly sentences: readonly (Sentence & { readonly states: readonly number[] })[];
}

/**
 * Phones give each word its states. Edges between words then move freely, since those of short words are seldom placed
 * alike. Edges at a pause stay, or a first word would take in the breath before it.
 */
export function courseOf(sentences: readonly Sentence[], lexicon: Lexicon): Course {
  const spoken = sentences.map(({ energies, words }) => ({ features: phoneFeatures(energies), words }));
  const phones = fitPhoneModels(spoken, lexicon);
  const said = spoken.map(({ features, words }) =>
    words.map((word) => ({ label: word.label, phones: phonesWithin(phones, features, word, lexicon) })),
  );
  const words = fitVocabulary(said.flat());
  const firsts = firstStates(words);
  if (firsts.at(-1)! > MOST_STATES)
    throw new Failure(`These ${words.length} words are together longer than a model can hold: teach fewer of them.`);
  const statesOf = new Map(words.map((word, at) => [word.label, word.phones.map((_, state) => firsts[at] + state)]));
  const heard = sentences.map(({ steps }, at) => bySteps(spoken[at].features, steps));
  const all = joinRows(heard);
  const paths = sentences.map(({ steps }, at) => statesAlong(words, said[at], steps));
  for (let pass = 0; pass < REALIGNMENTS; pass++) {
    const mixtures = fitStateMixtures(all, paths.flat(), firsts.at(-1)!, pass < REALIGNMENTS - 1 ? 1 : 2);
    sentences.forEach((sentence, at) => {
      for (const run of support(sentence.words, SHORTEST_PAUSE)) {
        const turns = sentence.words.flatMap((word) => (overlap(word, run) > 0 ? statesOf.get(word.label)! : []));
        const [from, to] = [run.begin, run.end].map((time) => Math.round(time / STEP));
        const inTurn = turns.map((state) => mixtures[state]);
        alignInTurn(inTurn, sliceRows(heard[at], from, to)).forEach(
          (turn, step) => (paths[at][from + step] = turns[turn]),
        );
      }
    });
  }
  return {
    phones,
    words: withStays(words, paths),
    sentences: sentences.map((each, at) => ({ ...each, states: paths[at] })),
  };
}

function bySteps(frames: Rows, steps: number): Rows {
  const picked = Array.from({ length: steps }, (_, step) => Math.min(rowCount(frames) - 1, step * FRAMES_PER_STEP));
  return pickRows(frames, picked);
}
