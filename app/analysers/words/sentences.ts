import { fromSeconds, lengthOf, span, toSeconds } from '../../annotation/time.ts';
import { Failure } from '../../failure.ts';
import type { Rows } from '../../signal/rows.ts';
import type { Example, Source } from '../../teaching/subject.ts';
import { hear } from './hearing.ts';
import { passageOf, STEP, type Passage, type Senses } from './passage.ts';
import { see } from './seeing.ts';

/** A longer pause ends a sentence. */
const LONGEST_PAUSE = fromSeconds(0.5);
/** Unbroken talk is cut after this many words, since aligning it takes time as the square of its length. */
const MOST_WORDS_IN_ONE = 50;
/** So much time before and after a sentence is taken for a pause. */
const MARGIN = fromSeconds(0.8);

/** Words that follow each other, with the pauses about them. */
export interface Sentence extends Passage {
  readonly energies: Rows;
  readonly words: readonly Example[];
}

export async function readSentences(source: Source): Promise<Sentence[]> {
  const { examples } = source;
  if (examples.length === 0) return [];
  const within = span(Math.max(0, examples[0].begin - MARGIN), examples.at(-1)!.end + MARGIN);
  return sentencesOf(source, { energies: await hear(source.sound()), mouths: await see(source, within) });
}

export function sentencesOf(source: Pick<Source, 'name' | 'duration' | 'examples'>, senses: Senses): Sentence[] {
  const runs: Example[][] = [];
  for (const word of source.examples) {
    const before = runs.at(-1)?.at(-1);
    if (before && before.end - word.begin > Math.min(lengthOf(before), lengthOf(word)) / 2) {
      throw new Failure(
        `“${before.label}” and “${word.label}” overlap at ${toSeconds(word.begin)} s in ${source.name}: ` +
          'words are learnt from one talker at a time.',
      );
    }
    const goesOn = before && word.begin - before.end <= LONGEST_PAUSE && runs.at(-1)!.length < MOST_WORDS_IN_ONE;
    if (goesOn) runs.at(-1)!.push(word);
    else runs.push([word]);
  }
  return runs.flatMap((run, place) => {
    const begin = Math.max(run[0].begin - MARGIN, runs[place - 1]?.at(-1)!.end ?? 0);
    const end = Math.min(run.at(-1)!.end + MARGIN, runs[place + 1]?.[0].begin ?? source.duration);
    const first = Math.floor(begin / STEP);
    const { energies, ...passage } = passageOf(senses, first, Math.ceil(end / STEP) - first);
    const words = run.map((word) => ({ ...word, ...span(word.begin - first * STEP, word.end - first * STEP) }));
    return energies ? { ...passage, energies, words } : [];
  });
}
