import type { Labelled } from '../../annotation/segment.ts';
import { fromSeconds, lengthOf, span, type Span } from '../../annotation/time.ts';
import { PHONES, spellingOf, type Lexicon } from '../words/pronunciations.ts';
import { MARGIN } from './sentences.ts';

/** Microseconds from one point of a trajectory to the next. A consonant lasts only a few. */
export const STEP = 20_000;
export const STEPS_PER_FRAME = 2;
/** Microseconds for which each picture is shown. */
export const FRAME_LENGTH = STEPS_PER_FRAME * STEP;
export const STATES = 3;
/** A pause has three units: the mouth settles, rests, and gets ready. */
export const UNITS = [...PHONES, 'settling', 'rest', 'readying'];
/** A gap shorter than this is shared out between the words around it. */
const LEAST_PAUSE = fromSeconds(0.06);

/** Units that follow each other and fill a span, in proportions that are left to the model. */
export interface Beat extends Span {
  readonly units: readonly string[];
}

export function stepAt(time: number): number {
  return Math.round(time / STEP);
}

export function wordBeats(words: readonly Labelled[], lexicon: Lexicon): Beat[] {
  return words.map(({ begin, end, label }) => ({ begin, end, units: lexicon.get(spellingOf(label))! }));
}

/** Null unless all labels are ARPAbet phones, with a vowel among them: consonants alone are spelt letters. */
export function phoneBeats(phones: readonly Labelled[]): Beat[] | null {
  const beats = phones.map(({ begin, end, label }) => ({
    begin,
    end,
    units: [
      label
        .trim()
        .toUpperCase()
        .replace(/[012]$/, ''),
    ],
  }));
  const isArpabet = beats.every(({ units }) => PHONES.includes(units[0]));
  return isArpabet && beats.some(({ units }) => /^[AEIOU]/.test(units[0])) ? beats : null;
}

/** Fills the time from zero to `duration` around beats that are in order and do not overlap. */
export function withPauses(spoken: readonly Beat[], duration: number): Beat[] {
  const beats: Beat[] = [];
  const add = (unit: string, begin: number, end: number): void => {
    if (end > begin) beats.push({ ...span(begin, end), units: [unit] });
  };
  for (const next of [...spoken, undefined]) {
    const last = beats.at(-1);
    const gap = span(last?.end ?? 0, next?.begin ?? duration);
    if (last && next && lengthOf(gap) < LEAST_PAUSE) {
      const middle = (gap.begin + gap.end) / 2;
      beats.splice(-1, 1, { ...last, ...span(last.begin, middle) }, { ...next, ...span(middle, next.end) });
      continue;
    }
    const margin = Math.min(MARGIN, lengthOf(gap) / (last && next ? 2 : 1));
    const rest = span(gap.begin + (last ? margin : 0), gap.end - (next ? margin : 0));
    add('settling', gap.begin, rest.begin);
    add('rest', rest.begin, rest.end);
    add('readying', rest.end, gap.end);
    if (next) beats.push(next);
  }
  return beats;
}

/** The step at which each state begins, and then the last step's end. States share a beat as `lengths` say. */
export function layOut(beats: readonly Beat[], lengths: (state: number) => number): Int32Array {
  const edges: number[] = [0];
  for (const beat of beats) {
    const own = Array.from({ length: beat.units.length * STATES }, (_, place) => lengths(edges.length - 1 + place));
    const total = own.reduce((sum, length) => sum + length);
    let reached = 0;
    for (const length of own) edges.push(stepAt(beat.begin + (lengthOf(beat) * (reached += length)) / total));
  }
  return Int32Array.from(edges);
}
