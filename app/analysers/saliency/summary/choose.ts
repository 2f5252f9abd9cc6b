import type { Labelled } from '../../../annotation/segment.ts';
import type { Span } from '../../../annotation/time.ts';
import type { Curve } from '../../../annotation/track.ts';
import { runningMean, runningQuantile } from '../../../signal/running.ts';
import { resampled, STEP, stepsIn } from '../curves.ts';
import type { CutPoints } from './cut-points.ts';
import { padded, phrasesOf } from './phrases.ts';
import { Selection } from './selection.ts';
import { OVERLAP } from './splices.ts';

/** The published M, in steps: the median is of 2M + 1. */
const MEDIAN_REACH = 20;
/** Steps on each side that make a peak: 0.2 s in all, about a short word. */
const PEAK_REACH = 2;
/** The share by which the length may be out, if that spares a sentence or a word. */
const TOLERANCE = 0.02;
/** Among equals, cells are taken outwards from points this many microseconds apart, in so many grades. */
const [TIE_PERIOD, TIE_GRADES] = [10_000_000, 128];
const SCORE_GRADES = 4096;

export interface Wish {
  /** In microseconds. */
  readonly length: number;
  /** In order of time. With none, the summary is cut anywhere. */
  readonly words: readonly Labelled[];
  /** Kept whatever their saliency. They count towards the length. */
  readonly pinned?: readonly Span[];
}

export interface Summary {
  readonly pieces: readonly Span[];
  /** What had to be cut through to make the length. */
  readonly cuts: 'a sentence' | 'a word' | null;
}

/**
 * Lowers a threshold on the filtered curve until the summary is as long as was asked. What would overshoot is passed
 * over, and only if nothing else fits is a sentence cut, and then a word.
 */
export function chooseSummary(curve: Curve, points: CutPoints, { length, words, pinned = [] }: Wish): Summary {
  const phrases = phrasesOf(words);
  const roomy = padded(phrases, OVERLAP / 2);
  const scores = scoresOf(curve, points, roomy);
  const order = bestFirst(scores, points);
  const selection = new Selection(points, scores);
  for (const each of pinned) selection.keep(each);

  const halfCell = points.at(-1)! / scores.length / 2;
  const [exact, generous] = [length + halfCell, length + Math.max(halfCell, TOLERANCE * length)];
  const isWithin = (shortfall: number): boolean => selection.length >= length - Math.max(halfCell, shortfall);
  function fill(blocks: readonly Span[], most: number): void {
    selection.holdTogether(blocks);
    // A cell that was too short to stand alone may have a neighbour by the next round.
    for (let before = -1; before < selection.length && !isWithin(0);) {
      before = selection.length;
      for (let rank = 0; rank < order.length && !isWithin(0); rank++) selection.offer(order[rank], most);
    }
  }

  fill(roomy, exact);
  fill(phrases, exact);
  if (!isWithin(TOLERANCE * length)) fill(phrases, generous);
  if (!isWithin(TOLERANCE * length)) fill(words, generous);
  if (!isWithin(TOLERANCE * length)) fill([], exact);
  const pieces = selection.spans;
  const cutsInto = (blocks: readonly Span[]): boolean => selection.splits(blocks, pinned);
  return { pieces, cuts: cutsInto(words) ? 'a word' : cutsInto(phrases) ? 'a sentence' : null };
}

/** A pause does not borrow from the phrase beside it, or it could be kept for a phrase that is left out. */
function scoresOf(curve: Curve, points: CutPoints, phrases: readonly Span[]): Float32Array {
  const values = resampled(curve, stepsIn(points.at(-1)!));
  const isSpoken = new Uint8Array(values.length);
  for (const { begin, end } of phrases) isSpoken.fill(1, Math.max(0, Math.round(begin / STEP)), Math.round(end / STEP));
  const [spoken, unspoken] = [values, values.map((value, step) => (isSpoken[step] ? 0 : value))].map(filtered);
  return new Float32Array(points.length - 1).map((_, cell) => {
    const step = Math.floor((points[cell] + points[cell + 1]) / 2 / STEP);
    return (isSpoken[step] ? spoken : unspoken)[step];
  });
}

/** A median alone would wipe out a name or a bang, which last less than half its window. So peaks are first held. */
function filtered(values: Float32Array): Float32Array {
  const held = runningQuantile(runningMean(values, PEAK_REACH), MEDIAN_REACH / 2, 1);
  return runningQuantile(held, MEDIAN_REACH, 0.5);
}

/** The cells by falling score. Each is packed into one number, which sorts many times faster than a comparison. */
function bestFirst(scores: Float32Array, points: CutPoints): Int32Array {
  const keys = Float64Array.from(scores, (score, cell) => {
    const tie = Math.floor(Math.abs((2 * (points[cell] % TIE_PERIOD)) / TIE_PERIOD - 1) * (TIE_GRADES - 1));
    const grade = Math.round((1 - Math.max(0, Math.min(1, score))) * SCORE_GRADES);
    return (grade * TIE_GRADES + tie) * scores.length + cell;
  });
  return Int32Array.from(keys.sort(), (key) => key % scores.length);
}
