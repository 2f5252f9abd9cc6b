import type { Labelled } from '../../annotation/segment.ts';
import { lengthOf } from '../../annotation/time.ts';
import { mean } from '../../learning/vectors.ts';
import { STEP } from './passage.ts';

/** A phone of a word gets a state for each so many microseconds that it usually lasts. */
const STATE_LENGTH = 36_000;
const MOST_STATES_PER_PHONE = 4;
/** However a state was timed in the examples, it may be left at once, and may last. */
const [LEAST_STAY, MOST_STAY] = [0.2, 0.9];
/** States are numbered through all the words, from the one after this. */
export const PAUSE = 0;

/** Each word has states of its own, since a small vocabulary has examples enough and its phones colour each other. */
export interface Word {
  readonly label: string;
  /** The phone of each state. */
  readonly phones: readonly string[];
  /** The chance that each state lasts another step. */
  readonly stays: Float32Array;
}

type Spelt = Omit<Word, 'stays'>;

export interface SaidWord {
  readonly label: string;
  readonly phones: readonly Labelled[];
}

export function fitVocabulary(said: readonly SaidWord[]): Spelt[] {
  const byLabel = Map.groupBy(said, ({ label }) => label);
  return [...byLabel.keys()].sort().map((label) => {
    const own = byLabel.get(label)!;
    const states = own[0].phones.flatMap(({ label: phone }, place) => {
      const length = mean(own.map(({ phones }) => lengthOf(phones[place])));
      const count = Math.max(1, Math.min(MOST_STATES_PER_PHONE, Math.round(length / STATE_LENGTH)));
      return Array.from({ length: count }, () => phone);
    });
    return { label, phones: states };
  });
}

export function withStays(words: readonly Spelt[], paths: readonly (readonly number[])[]): Word[] {
  const firsts = firstStates(words);
  const [steps, stayed] = [0, 0].map(() => new Float32Array(firsts.at(-1)!));
  for (const path of paths) {
    path.forEach((state, step) => {
      steps[state]++;
      if (state === path[step + 1]) stayed[state]++;
    });
  }
  const stays = stayed.map((count, state) => Math.max(LEAST_STAY, Math.min(MOST_STAY, count / (steps[state] || 1))));
  return words.map((word, at) => ({ ...word, stays: stays.slice(firsts[at], firsts[at + 1]) }));
}

/** The number of each word's first state, and then the count of all states. */
export function firstStates(words: readonly Spelt[]): number[] {
  let next = PAUSE + 1;
  return [next, ...words.map(({ phones }) => (next += phones.length))];
}

/** The state at each step of a sentence. The states of a phone share its time equally. */
export function statesAlong(words: readonly Spelt[], said: readonly SaidWord[], steps: number): number[] {
  const firsts = firstStates(words);
  const states = Array.from({ length: steps }, () => PAUSE);
  for (const { label, phones } of said) {
    const place = words.findIndex((word) => word.label === label);
    const own = words[place].phones;
    let first = 0;
    phones.forEach((phone, index) => {
      let count = 1;
      // A phone that is said twice in a row keeps a state for its second time.
      while (own[first + count] === phone.label && phones[index + 1]?.label !== phone.label) count++;
      for (let step = Math.ceil(phone.begin / STEP - 0.5); step < Math.min(steps, phone.end / STEP - 0.5); step++) {
        const share = ((step + 0.5) * STEP - phone.begin) / lengthOf(phone);
        states[Math.max(0, step)] = firsts[place] + first + Math.floor(share * count);
      }
      first += count;
    });
  }
  return states;
}
