import type { Span } from '../annotation/time.ts';
import { categoryOf } from './matching.ts';
import { sweep, type Runs } from './runs.ts';

/** What a difference is: only the first side has a label, only the second has, or they have different ones. */
export const [ONLY_FIRST, ONLY_SECOND, OTHER_LABEL] = [0, 1, 2];

/** Stretches in which two sides disagree in one way, in order and in columns. */
export interface Differences {
  readonly begins: Float64Array;
  readonly ends: Float64Array;
  readonly kinds: Uint8Array;
}

/** The sides use the same names. Differences briefer than `shortest` are passed over. */
export function differencesOf(first: Runs, second: Runs, region: readonly Span[], shortest: number): Differences {
  const [ours, theirs] = [first, second].map((runs) => runs.states.map((state) => categoryOf(runs, state)));
  const [begins, ends, kinds]: number[][] = [[], [], []];
  const within = (part: Runs, state: number, whole: Runs, other: number): boolean =>
    part.states[state].every((code) => whole.states[other].some((each) => whole.labels[each] === part.labels[code]));
  sweep(first, second, region, (one, other, begin, end) => {
    if (ours[one] === theirs[other]) return;
    const kind = within(second, other, first, one)
      ? ONLY_FIRST
      : within(first, one, second, other)
        ? ONLY_SECOND
        : OTHER_LABEL;
    if (ends.at(-1) === begin && kinds.at(-1) === kind) ends[ends.length - 1] = end;
    else {
      begins.push(begin);
      ends.push(end);
      kinds.push(kind);
    }
  });
  const lasts = (_: number, index: number): boolean => ends[index] - begins[index] >= shortest;
  return {
    begins: Float64Array.from(begins.filter(lasts)),
    ends: Float64Array.from(ends.filter(lasts)),
    kinds: Uint8Array.from(kinds.filter(lasts)),
  };
}
