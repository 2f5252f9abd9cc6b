import type { Labelled } from '../../annotation/segment.ts';
import { byTime, fromSeconds, span, type Span } from '../../annotation/time.ts';
import { spellingOf } from '../words/pronunciations.ts';

/** The mouth moves for this long before and after a word. */
export const MARGIN = fromSeconds(0.4);
/** Talk without a pause is cut at the first word that ends later than this. */
const LONGEST = fromSeconds(10);

export interface Sentence extends Span {
  readonly words: readonly Labelled[];
}

/** The labels that are more than punctuation, in order, each ending where the next begins at the latest. */
export function inTurn(labelled: readonly Labelled[]): Labelled[] {
  return labelled
    .filter(({ label }) => spellingOf(label) !== '')
    .sort(byTime)
    .map(({ begin, end, label }, place, all) => ({
      ...span(begin, Math.min(end, all[place + 1]?.begin ?? end)),
      label,
    }))
    .filter(({ begin, end }) => end > begin);
}

/** Runs of words, each with as much of its margins as is free. */
export function sentencesOf(words: readonly Labelled[], duration: number): Sentence[] {
  const runs: Labelled[][] = [];
  for (const word of inTurn(words)) {
    const run = runs.at(-1);
    if (run && word.begin - run.at(-1)!.end < 2 * MARGIN && word.begin - run[0].begin < LONGEST) run.push(word);
    else runs.push([word]);
  }
  return runs.map((run, place) => {
    const begin = Math.max(run[0].begin - MARGIN, runs[place - 1]?.at(-1)!.end ?? 0);
    const end = Math.min(run.at(-1)!.end + MARGIN, runs[place + 1]?.[0].begin ?? duration);
    return { ...span(begin, end), words: run };
  });
}

/** The words that meet a stretch, cut to it and timed from its start. */
export function wordsWithin(words: readonly Labelled[], stretch: Span): Labelled[] {
  const within = (time: number): number => Math.min(Math.max(time, stretch.begin), stretch.end) - stretch.begin;
  return inTurn(words.map(({ begin, end, label }) => ({ ...span(within(begin), within(end)), label })));
}
