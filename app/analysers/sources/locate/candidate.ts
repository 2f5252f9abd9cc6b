import type { Box } from '../../../annotation/box.ts';
import { ENVELOPE_RATE } from '../../../signal/envelope.ts';
import { synchrony } from '../../../signal/synchrony.ts';
import { RATE } from './watch.ts';

/** Steps of an envelope to each step of the picture. */
export const STRIDE = ENVELOPE_RATE / RATE;
/** The steps of an envelope by which the sound may come after the picture: nearly a quarter of a second either way. */
export const OFFSETS = Array.from({ length: 25 }, (_, index) => 2 * index - 24);
export const FURTHEST_OFFSET = OFFSETS.at(-1)!;

/** Keeps the z of a perfect synchrony finite. */
const SUREST = 0.97;

/** One way in which motion goes with sound. */
export interface Cue {
  /** The log odds that a second adds for each unit of Fisher's z of the synchrony. */
  readonly weight: number;
  /** The z that says nothing either way. Chance reaches nearly as much, since so many places are tried. */
  readonly even: number;
}

/** Something that moves during a phrase, and may make it. */
export interface Candidate {
  readonly cue: Cue;
  /** One for each step. */
  readonly boxes: readonly Box[];
  readonly motion: Float32Array;
  /** At each of the offsets. */
  readonly synchronies: readonly number[];
  /** Log odds for it from how it moves, whatever is heard. */
  readonly prior: number;
}

/** `sound` begins `FURTHEST_OFFSET` before the motion. */
export function synchroniesOf(motion: Float32Array, sound: Float32Array): number[] {
  return OFFSETS.map((offset) => synchrony(motion, sound, FURTHEST_OFFSET + offset, STRIDE));
}

/** The log-likelihood ratio for a candidate making the sound, had it this synchrony. */
export function evidenceOf({ cue, motion, prior }: Omit<Candidate, 'boxes'>, value: number): number {
  return prior + (motion.length / RATE) * cue.weight * (Math.atanh(SUREST * value) - cue.even);
}

/** At whichever offset suits it. */
export function bestEvidence(candidate: Omit<Candidate, 'boxes'>): number {
  return evidenceOf(candidate, Math.max(...candidate.synchronies));
}
