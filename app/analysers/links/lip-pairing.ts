import type { Labelled } from '../../annotation/segment.ts';
import type { LipEvidence } from '../lips/lip-evidence.ts';
import type { Matrix } from './intersection.ts';
import { mergeLeftovers } from './merging.ts';
import { bestPairs, fitsOf, isSure, type Pair, pairOff } from './pairing.ts';
import { LOOK, type ScreenTime } from './screen-time.ts';

/** The log odds of a pair, as a sum. The weights were fitted so that confidence is the share of links that are right. */
const ODDS = { base: -0.4, lips: 1.4, screenTime: 4.4 };
/** A face that is on screen whoever speaks gains nothing by it, and the lips alone decide. */
const BACKGROUND_WEIGHT = 0.7;
/** Past so many looks, being shown says no more, and cannot outweigh lips that are plainly not speaking. */
const AMPLE_LOOKS = 12;

/** In a dubbed recording, lips must be this plainly still for a link to be dropped. */
const STILL = -3;

/** One to one, by lips and screen time together. Where no lips keep time with the sound, they only rule pairs out. */
export function pairByLips(
  time: ScreenTime,
  heard: readonly Labelled[],
  seen: readonly Labelled[],
  lips: LipEvidence,
): Pair[] {
  const evidence = lipMatrix(time, heard, seen, lips);
  if (!lips.isInSync)
    return mergeLeftovers(time, pairOff(time)).filter(({ voice, face }) => evidence[voice][face] > STILL);
  const odds = oddsOf(time, evidence);
  // A margin in log odds is a confidence as it stands.
  const pairsBy = (scores: Matrix): Pair[] => bestPairs(scores, () => 1);
  // A person's second label is no rival to their first, so it is set aside while the pairs are weighed.
  const first = pairsBy(odds);
  const all = mergeLeftovers(time, first, odds);
  const [voices, faces] = (['voice', 'face'] as const).map((side) =>
    new Set(all.map((pair) => pair[side])).difference(new Set(first.map((pair) => pair[side]))),
  );
  const unrivalled = odds.map((row, voice) =>
    row.map((each, face) => (voices.has(voice) || faces.has(face) ? 0 : each)),
  );
  return mergeLeftovers(time, pairsBy(unrivalled).filter(isSure), odds);
}

/** What the lips say of each voice (a row) being each face's own. */
function lipMatrix(
  { voices, faces }: ScreenTime,
  heard: readonly Labelled[],
  seen: readonly Labelled[],
  lips: LipEvidence,
): Matrix {
  const byVoice = Map.groupBy(lips.takes, (take) => heard[take.heard].label);
  return voices.labels.map((voice) => {
    const byFace = Map.groupBy(byVoice.get(voice) ?? [], (take) => seen[take.seen].label);
    return faces.labels.map((face) => lips.ownVoice(byFace.get(face) ?? []));
  });
}

/** The log odds that each voice is each face's own, from the lips and from who is on screen. */
function oddsOf(time: ScreenTime, lips: Matrix): Matrix {
  return fitsOf(time, BACKGROUND_WEIGHT).map((row, voice) => {
    const looks = Math.min(AMPLE_LOOKS, time.voices.seconds[voice] / LOOK);
    return row.map((fit, face) => ODDS.base + ODDS.lips * lips[voice][face] + ODDS.screenTime * fit * Math.sqrt(looks));
  });
}
