import type { Box, BoxKey } from '../../../annotation/box.ts';
import { micros, span, type Span } from '../../../annotation/time.ts';
import { quantile } from '../../../signal/levels.ts';
import { simplify } from '../../faces/tracking/simplify.ts';
import type { RgbImage } from '../../inputs.ts';
import { bestEvidence, type Candidate } from './candidate.ts';
import { motionBetween, pyramidOf } from './dense-flow.ts';
import type { Grid } from './grid.ts';
import type { Hearing } from './listen.ts';
import { changeBetween, moversOf } from './movers.ts';
import { openingsOf } from './openings.ts';
import { separation } from './places.ts';
import { signsOf, type Signs } from './signs.ts';
import { RATE, STEP, type Footage } from './watch.ts';

const MOST_MOVERS = 8;
/**
 * Any face stirs and blinks while someone speaks, so a mover that has a mouth is doubted by these log odds a second. A
 * mouth has at least this prior, and is within this many of their sides.
 */
const FACE = { doubt: 3.5, prior: -1.5, separation: 0.8 };
/** Sound that is above this share of its peak for less than this share of the time is knocks, and no speech. */
const PERCUSSIVE = { level: 0.08, time: 0.22 };
/** Sizes of the picture at which mouths are sought, each half the last. One more leads their flow. */
const SCALES = 3;

/** A candidate as it is kept once its frames are gone. */
export interface Contender extends Omit<Candidate, 'boxes'> {
  readonly boxes: readonly BoxKey[];
}

/** What was seen of one phrase in one shot. */
export interface Take {
  /** On the picture's clock, and on the sound's. */
  readonly watched: Span;
  readonly sounding: Span;
  /** The share of the sound that has two pitches. */
  readonly secondPitch: number;
  readonly glance: RgbImage;
  readonly contenders: readonly Contender[];
}

/** `hearing` reaches `FURTHEST_OFFSET` beyond the footage each way. */
export function takeOf(footage: Footage, hearing: Hearing): Omit<Take, 'sounding' | 'secondPitch'> {
  const { first, steps, middle, glance } = footage;
  const [signs, changes]: [Signs[][], Grid[]] = [[], []];
  let before = pyramidOf(footage.planeAt(0), SCALES + 1);
  for (let step = 1; step <= steps; step++) {
    const after = pyramidOf(footage.planeAt(step), SCALES + 1);
    const motions = motionBetween(before, after);
    signs.push(motions.slice(0, SCALES).map(signsOf));
    changes.push(changeBetween(before[1], after[1], motions[SCALES - 1].flow));
    before = after;
  }
  const keyed = (box: Box, step: number): BoxKey => ({ ...box, time: micros((first + step + 0.5) * STEP) });
  const kept = (candidate: Candidate): Contender => ({ ...candidate, boxes: simplify(candidate.boxes.map(keyed)) });
  const openings = openingsOf(signs, middle, hearing).map(kept);
  const isPercussive = quantile(hearing.whole, 1 - PERCUSSIVE.time) < PERCUSSIVE.level * quantile(hearing.whole, 1);
  const doubted = (mover: Contender): Contender => {
    const isFace = openings.some(
      ({ prior, boxes }) => prior > FACE.prior && separation(mover.boxes, boxes) < FACE.separation,
    );
    return isFace && !isPercussive ? { ...mover, prior: mover.prior - (FACE.doubt * steps) / RATE } : mover;
  };
  const movers = moversOf(changes, hearing.whole).map(kept).map(doubted);
  const contenders = [
    ...openings,
    ...movers.sort((one, other) => bestEvidence(other) - bestEvidence(one)).slice(0, MOST_MOVERS),
  ];
  return { watched: span(first * STEP, (first + steps + 1) * STEP), glance, contenders };
}
