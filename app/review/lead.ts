import type { Question } from './reviewing.ts';

/** Seconds of error below which a question is not worth a keystroke. */
export const WORTH_ASKING = 0.3;

/** A question that might be asked. Only the best is put into full. */
export interface Lead extends Pick<Question, 'key' | 'gain'> {
  pose(): Question;
}
