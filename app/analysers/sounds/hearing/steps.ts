import { MICROS_PER_SECOND, span, type Span } from '../../../annotation/time.ts';
import { FRAMES_PER_SECOND } from '../../../signal/mel.ts';

/** Sounds are told apart, and their ends placed, once in each step. */
export const STEPS_PER_SECOND = 10;
export const FRAMES_PER_STEP = FRAMES_PER_SECOND / STEPS_PER_SECOND;
const MICROS_PER_STEP = MICROS_PER_SECOND / STEPS_PER_SECOND;
/** A longer stretch is learnt from, and judged, in pieces. */
export const LONGEST_PIECE = 8 * STEPS_PER_SECOND;

/** Half-open. */
export interface Steps {
  readonly from: number;
  readonly to: number;
}

/** The nearest whole steps, and at least one. */
export function stepsOf({ begin, end }: Span): Steps {
  const [from, to] = [Math.round(begin / MICROS_PER_STEP), Math.round(end / MICROS_PER_STEP)];
  const middle = Math.floor((begin + end) / 2 / MICROS_PER_STEP);
  return from < to ? { from, to } : { from: middle, to: middle + 1 };
}

export function spanOf({ from, to }: Steps): Span {
  return span(from * MICROS_PER_STEP, to * MICROS_PER_STEP);
}

/** As few equal parts as leave none longer than `longest`. */
export function partsOf({ from, to }: Steps, longest: number): Steps[] {
  const length = Math.ceil((to - from) / longest);
  const edge = (part: number): number => from + Math.round((part * (to - from)) / length);
  return Array.from({ length }, (_, part) => ({ from: edge(part), to: edge(part + 1) }));
}
