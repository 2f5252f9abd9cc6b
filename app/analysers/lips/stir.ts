import { quantile } from '../../signal/levels.ts';
import type { Take } from './takes.ts';

export interface StirScale {
  /** Lips that stir this much are as likely to speak as not. */
  readonly even: number;
  /** The greatest evidence that motion gives. */
  readonly most: number;
}

/** Of a face that is not known, motion says little: people smile and chew. Stillness says much. */
export const ANY_FACE: StirScale = { even: 0.22, most: 0.7 };
/** Of a face that has been seen at rest, motion says more, from so many times its median stir there. */
const KNOWN_FACE = { timesRest: 1.3, leastEven: 0.15, most: 2 };
/** A face is half known from so many takes. */
const HALF_KNOWN = 2;
/** Evidence for each natural logarithm of stir, and the most that stillness counts against. */
const [SLOPE, STILLEST] = [2.6, -4];

/** The log-likelihood ratio for lips that stir this much being in speech. */
export function fromStir(stir: number, { even, most }: StirScale = ANY_FACE): number {
  return Math.min(most, Math.max(STILLEST, SLOPE * Math.log(stir / even)));
}

/** Some faces are never still, and some hardly move when they speak. `resting` are a face's takes under other voices. */
export function scaleFor(resting: readonly Take[]): StirScale {
  if (resting.length === 0) return ANY_FACE;
  const stirs = Float32Array.from(resting, ({ stir }) => stir);
  const even = Math.max(KNOWN_FACE.leastEven, KNOWN_FACE.timesRest * quantile(stirs, 0.5));
  const known = resting.length / (resting.length + HALF_KNOWN);
  return {
    even: ANY_FACE.even * (even / ANY_FACE.even) ** known,
    most: ANY_FACE.most + known * (KNOWN_FACE.most - ANY_FACE.most),
  };
}
