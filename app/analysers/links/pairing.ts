import { assign } from '../../learning/assignment.ts';
import { logistic } from '../../learning/softmax.ts';
import { fuse } from './fusion.ts';
import type { Matrix } from './intersection.ts';
import { LOOK, rateOf, type ScreenTime } from './screen-time.ts';

// A pair scores the share of the voice's speech for which the face is on screen, with two small corrections.
/** Of the published F, which gives a face that is always there to the voice that it hears most. */
const FUSION_WEIGHT = 0.1;
/** Against the share of other people's speech for which the face is on screen anyway. */
const BACKGROUND_WEIGHT = 0.15;
/** The score of leaving a voice without a face. Listeners are seldom shown for more of it. */
const NOBODY = 0.25;
/** Log odds for a margin of 1 over one look, fitted so that confidence is about the share of links that are right. */
const ODDS_SCALE = 3;
/** Below this a link is the toss of a coin, as between two faces that are always shown together. */
const LEAST_CONFIDENCE = 0.52;

export interface Pair {
  readonly voice: number;
  readonly face: number;
  readonly confidence: number;
}

/** Gives each voice one face or nobody, and each face one voice at most, so that the pairs together fit best. */
export function pairOff(time: ScreenTime): Pair[] {
  return bestPairs(
    fitsOf(time, BACKGROUND_WEIGHT),
    (voice) => ODDS_SCALE * Math.sqrt(time.voices.seconds[voice] / LOOK),
  ).filter(isSure);
}

export function isSure({ confidence }: Pair): boolean {
  return confidence >= LEAST_CONFIDENCE;
}

/** How much better than nobody each face (a column) fits each voice, by when they are seen and heard. */
export function fitsOf(time: ScreenTime, backgroundWeight: number): Matrix {
  return fuse(time.shared, 'product').map((row, voice) =>
    row.map((fused, face) => {
      const own = rateOf(time.during([voice], [face]));
      const others = rateOf(time.apartFrom([voice], [face]));
      return own + FUSION_WEIGHT * fused - backgroundWeight * others - NOBODY;
    }),
  );
}

/** The pairs of greatest total, where nobody scores 0. `worth` turns a voice's margin into log odds. */
export function bestPairs(scores: Matrix, worth: (voice: number) => number): Pair[] {
  const gains = scores.map((row) => row.map((score) => Math.max(0, score)));
  // A pair that gains nothing stands for nobody.
  const faceOf = assign(gains).map((face, voice) => (gains[voice][face] > 0 ? face : -1));
  return faceOf
    .map((face, voice) => ({ voice, face }))
    .filter(({ face }) => face >= 0)
    .map(({ voice, face }) => {
      const logOdds = worth(voice) * margin(gains, faceOf, voice);
      return { voice, face, confidence: logistic(logOdds) };
    });
}

/** How much the total would lose by the best single move or swap that parts a voice from its face. */
function margin(gains: readonly number[][], faceOf: readonly number[], voice: number): number {
  const face = faceOf[voice];
  const taken = new Set(faceOf);
  const freeFace = Math.max(0, ...gains[voice].filter((_, other) => !taken.has(other)));
  const swaps = faceOf.map((theirs, other) => {
    if (other === voice) return 0;
    return gains[other][face] + Math.max(freeFace, gains[voice][theirs] ?? 0) - (gains[other][theirs] ?? 0);
  });
  return gains[voice][face] - Math.max(freeFace, ...swaps);
}
