import { coupledChain, joinChains, type Chain } from '../../learning/markov-chain.ts';
import { likeliestPath, statePosteriors } from '../../learning/trellis.ts';
import { rowCount, type Rows } from '../../signal/rows.ts';
import type { WordModel } from './model.ts';
import { firstStates, PAUSE, type Word } from './vocabulary.ts';

const PAUSE_STAY = 0.9;
/** The chance of a pause after a word within a sentence. */
const HESITATION = 0.01;
/** Any word may begin or end a sentence with this chance, so that what the grammar has not seen can still be read. */
const UNGRAMMATICAL = 1e-30;
/** The pause between sentences never fits a step worse than the best state does by more than this log. */
const PAUSE_MARGIN = 2;

/** Every way through the words that the grammar allows. */
export interface Search {
  readonly chain: Chain;
  /** For each state of the chain: the state of the model that each stream is in, and its word, or -1 in a pause. */
  readonly places: readonly (readonly number[])[];
  readonly words: readonly number[];
}

/** A word, from its first step up to its last. */
export interface Reading {
  readonly word: number;
  readonly from: number;
  readonly to: number;
}

export interface Searched {
  readonly readings: readonly Reading[];
  /** For each step, the chance of a pause and then of each word. */
  readonly chances: Rows;
}

/** `placesIn` lists where the streams may be at once within a word, the first being all at its start. */
export function searchOf({ words, grammar }: WordModel, placesIn: (word: Word) => number[][]): Search {
  const [edge, firsts, within] = [words.length, firstStates(words), words.map(placesIn)];
  const paused = within[0][0].map(() => PAUSE);
  const pause = coupledChain([paused], [PAUSE_STAY]);
  // The words, the pause between sentences, and then a pause that remembers each word.
  const chains = [
    ...words.map(({ stays }, word) => coupledChain(within[word], stays)),
    pause,
    ...words.map(() => pause),
  ];
  const chance = (from: number, to: number): number => {
    if (to > edge) return to - edge - 1 === from ? HESITATION : 0;
    if (from > edge) return to === edge ? 0 : chance(from - edge - 1, to);
    return grammar.data[from * grammar.width + to] + ((from === edge) === (to === edge) ? 0 : UNGRAMMATICAL);
  };
  const logLink = (from: number | null, to: number | null): number => {
    if (from === null || to === null) return (from ?? to) === edge ? 0 : Math.log(chance(from ?? edge, to ?? edge));
    return Math.log(chance(from, to));
  };
  const chain = joinChains(chains, logLink);
  const places = chains.flatMap(
    (_, word) => within[word]?.map((place) => place.map((at) => firsts[word] + at)) ?? [paused],
  );
  return { chain, places, words: Array.from(chain.owners, (owner) => (owner < edge ? owner : -1)) };
}

/** Between sentences people swallow, smile and cough. Such steps fit nothing well, and must not be made into words. */
function forgivePauses({ data, width }: Rows, pause: number): void {
  for (let row = 0; row < data.length; row += width) {
    let best = -Infinity;
    for (let at = row; at < row + width; at++) best = Math.max(best, data[at]);
    data[row + pause] = Math.max(data[row + pause], best - PAUSE_MARGIN);
  }
}

/** It changes `emissions`. */
export function search({ chain, words }: Search, emissions: Rows, count: number): Searched {
  forgivePauses(emissions, words.indexOf(-1));
  const { path } = likeliestPath(chain, emissions);
  const readings: { word: number; from: number; to: number }[] = [];
  path.forEach((state, step) => {
    const [word, before] = [words[state], path[step - 1]];
    if (word < 0) return;
    const isAgain = words[state - 1] !== word && before !== state;
    if (words[before] !== word || isAgain) readings.push({ word, from: step, to: step });
    readings.at(-1)!.to++;
  });
  const { data, width } = statePosteriors(chain, emissions).posteriors;
  const chances = new Float32Array(rowCount(emissions) * (count + 1));
  for (let at = 0, row = 1; at < data.length; row += count + 1) {
    for (let state = 0; state < width; state++) chances[row + words[state]] += data[at++];
  }
  return { readings, chances: { data: chances, width: count + 1 } };
}
