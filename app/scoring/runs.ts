import type { Span } from '../annotation/time.ts';
import { Failure } from '../failure.ts';
import type { Turns } from './turns.ts';

/** Work grows with the square of this. A crowd scene has a few dozen. */
const MOST_AT_ONCE = 100;

/**
 * One side as a step function: from `times[n]` until the next time, the labels in `states[stateAt[n]]` hold.
 * A label that overlaps or abuts itself counts once, so the state really changes at each time.
 *
 *     A      |-------|
 *     B           |------|
 *     runs   | A  |AB| B | silence
 */
export interface Runs {
  readonly labels: readonly string[];
  readonly times: readonly number[];
  readonly stateAt: readonly number[];
  /** Sets of label codes, each sorted and each here once. The first is silence. */
  readonly states: readonly (readonly number[])[];
}

export function runsOf({ labels, codes, begins, ends }: Turns): Runs {
  const lasting: number[] = [];
  for (let index = 0; index < codes.length; index++) if (ends[index] > begins[index]) lasting.push(index);
  const opening = lasting.sort((first, second) => begins[first] - begins[second]);
  const closing = opening.toSorted((first, second) => ends[first] - ends[second]);
  const [depths, states] = [new Int32Array(labels.length), new States(labels.length)];
  const [times, stateAt]: number[][] = [[], []];

  for (let opened = 0, closed = 0, state = 0; closed < closing.length;) {
    const time = Math.min(opened < opening.length ? begins[opening[opened]] : Infinity, ends[closing[closed]]);
    const before = state;
    for (; closed < closing.length && ends[closing[closed]] === time; closed++) {
      if (--depths[codes[closing[closed]]] === 0) state = states.toggle(state, codes[closing[closed]]);
    }
    for (; opened < opening.length && begins[opening[opened]] === time; opened++) {
      if (depths[codes[opening[opened]]]++ === 0) state = states.toggle(state, codes[opening[opened]]);
    }
    if (state === before) continue;
    times.push(time);
    stateAt.push(state);
  }
  return { labels, times, stateAt, states: states.all };
}

/** Numbers sets of labels, and remembers the steps between them. */
class States {
  readonly all: number[][] = [[]];
  readonly #numbers = new Map([['', 0]]);
  readonly #steps = new Map<number, number>();
  readonly #labels: number;

  constructor(labels: number) {
    this.#labels = labels;
  }

  toggle(state: number, code: number): number {
    const step = state * this.#labels + code;
    const known = this.#steps.get(step);
    if (known !== undefined) return known;
    const old = this.all[state];
    const set = old.includes(code) ? old.filter((each) => each !== code) : [...old, code].sort((a, b) => a - b);
    if (set.length > MOST_AT_ONCE) throw new Failure(`More than ${MOST_AT_ONCE} labels overlap at one moment.`);
    const next = this.#numbers.get(set.join()) ?? this.all.push(set) - 1;
    this.#numbers.set(set.join(), next);
    this.#steps.set(step, next);
    return next;
  }
}

/** Visits each stretch of a region in which neither side changes. A region's spans are sorted and apart. */
export function sweep(
  first: Runs,
  second: Runs,
  region: readonly Span[],
  visit: (firstState: number, secondState: number, begin: number, end: number) => void,
): void {
  let [one, other] = [0, 0];
  for (const { begin, end } of region) {
    for (let time: number = begin; time < end;) {
      while (one < first.times.length && first.times[one] <= time) one++;
      while (other < second.times.length && second.times[other] <= time) other++;
      const until = Math.min(
        end,
        one < first.times.length ? first.times[one] : end,
        other < second.times.length ? second.times[other] : end,
      );
      visit(one > 0 ? first.stateAt[one - 1] : 0, other > 0 ? second.stateAt[other - 1] : 0, time, until);
      time = until;
    }
  }
}

/** For how long one set of labels held on the first side while another held on the second. */
export interface Cell {
  readonly first: readonly number[];
  readonly second: readonly number[];
  readonly time: number;
}

/** The joint table of two sides over a region, from which every measure of time follows. */
export function tabulate(first: Runs, second: Runs, region: readonly Span[]): Cell[] {
  const cells = new Map<number, { -readonly [Field in keyof Cell]: Cell[Field] }>();
  sweep(first, second, region, (one, other, begin, end) => {
    const key = one * second.states.length + other;
    const cell = cells.get(key);
    if (cell) cell.time += end - begin;
    else cells.set(key, { first: first.states[one], second: second.states[other], time: end - begin });
  });
  return [...cells.values()];
}
