import { lengthOf, span, type Span } from '../../annotation/time.ts';
import { without } from '../../scoring/regions.ts';
import type { Proposal } from '../../teaching/subject.ts';
import type { Progress } from '../inputs.ts';
import { loudnessOf } from './hearing.ts';
import { passageOf, STEP, type Senses } from './passage.ts';
import type { Reader } from './reader.ts';

/** A recording is read in passages of this many steps, 12 s, so that the weights follow the noise and memory is bounded. */
const PASSAGE_STEPS = 600;
/** Where the next passage may begin. Words near the end of one may be cut short, so they are read again. */
const HANDOVER = span(200 * STEP, 500 * STEP);
/** No passage is turned up further than this share of the recording's loudness, lest room noise be taken for words. */
const LEAST_LOUDNESS = 0.1;

export function readWords(reader: Reader, senses: Senses, steps: number, progress?: Progress): Proposal[] {
  const leastLoud = senses.energies ? LEAST_LOUDNESS * loudnessOf(senses.energies) : 0;
  const found: Proposal[] = [];
  for (let first = 0; first < steps;) {
    const length = Math.min(PASSAGE_STEPS, steps - first);
    const words = reader.read(passageOf(senses, first, length), leastLoud).combination;
    const done = first + length === steps ? length : Math.round(handoverIn(words) / STEP);
    for (const word of words.filter(({ begin }) => begin < done * STEP))
      found.push({ ...word, ...span(word.begin + first * STEP, word.end + first * STEP) });
    first += done;
    progress?.(first / steps);
  }
  return found;
}

/** The middle of the longest pause, or failing that the end of a word. */
function handoverIn(words: readonly Span[]): number {
  const [pause] = without([HANDOVER], words).toSorted((first, second) => lengthOf(second) - lengthOf(first));
  return pause ? (pause.begin + pause.end) / 2 : words.find(({ end }) => end >= HANDOVER.end)!.end;
}
