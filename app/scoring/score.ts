import type { Labelled } from '../annotation/segment.ts';
import { support, totalLength, type Span } from '../annotation/time.ts';
import { boundariesOf, matchBoundaries, TOLERANCE } from './boundaries.ts';
import { confusionMatrix, errorsOf, type ConfusionMatrix } from './confusion.ts';
import { jaccardErrors } from './jaccard.ts';
import { collars, NOISE_REACH, overlaps, widened, without, type Zones } from './regions.ts';
import { runsOf, tabulate } from './runs.ts';
import { bestPartners, sharedTime, type SharedTime } from './shared-time.ts';
import { extentOf, turnsOf, type Turns } from './turns.ts';

export interface ScoreOptions {
  /** What to score. By default, the span of reference and hypothesis together, so that no false alarm hides. */
  readonly uem?: readonly Span[];
  /** Microseconds left out on each side of every reference boundary. */
  readonly collar?: number;
  readonly skipOverlap?: boolean;
  readonly tolerance?: number;
  readonly zones?: Zones;
}

const NO_COMPONENTS = {
  // The region, and what collars and zones leave of it.
  regionTime: 0,
  scoredTime: 0,
  // DER.
  total: 0,
  miss: 0,
  falseAlarm: 0,
  confusion: 0,
  // JER.
  jaccard: 0,
  speakers: 0,
  // Purity and coverage.
  pureTime: 0,
  hypothesisTime: 0,
  coveredTime: 0,
  referenceTime: 0,
  // Boundaries.
  matchedBoundaries: 0,
  referenceBoundaries: 0,
  hypothesisBoundaries: 0,
};

/** Counts, and times in microseconds, that add up over recordings. */
export type Components = Readonly<typeof NO_COMPONENTS>;

export interface Score {
  readonly components: Components;
  readonly region: readonly Span[];
  readonly matrix: ConfusionMatrix;
}

/** Scores one recording by the rules of NIST's md-eval. Collars and skipped overlap apply to DER alone. */
export function score(reference: readonly Labelled[], hypothesis: readonly Labelled[], options?: ScoreOptions): Score {
  return scoreTurns(turnsOf(reference), turnsOf(hypothesis), options);
}

export function scoreTurns(reference: Turns, hypothesis: Turns, options: ScoreOptions = {}): Score {
  const { uem, collar = 0, skipOverlap = false, tolerance = TOLERANCE, zones } = options;
  const zone = (kind: keyof Zones, reach: number): Span[] =>
    zones ? widened(zones[kind], reach, zones.words, reference, !uem) : [];
  const [truth, guess] = [runsOf(reference), runsOf(hypothesis)];
  const region = without(uem ? support(uem) : extentOf(reference, hypothesis), zone('unscored', 0));

  // Speakers are paired over the whole region, before anything is left out.
  const shared = sharedTime(truth, guess, region);
  const partners = bestPartners(shared);
  const holes = [collars(reference, collar), zone('noises', NOISE_REACH), skipOverlap ? overlaps(reference) : []];
  const scored = holes.reduce(without, region);
  const cells = tabulate(truth, guess, scored);

  const [marked, found] = [boundariesOf(truth, region), boundariesOf(guess, region)];
  const components = {
    regionTime: totalLength(region),
    scoredTime: totalLength(scored),
    ...errorsOf(cells, partners),
    ...jaccardErrors(reference, hypothesis, region),
    ...purityAndCoverage(shared),
    matchedBoundaries: matchBoundaries(marked, found, tolerance),
    referenceBoundaries: marked.length,
    hypothesisBoundaries: found.length,
  };
  const matrix = confusionMatrix(cells, { reference: truth.labels, hypothesis: guess.labels, partners });
  return { components, region, matrix };
}

function purityAndCoverage({
  first,
  second,
  both,
}: SharedTime): Pick<Components, 'pureTime' | 'hypothesisTime' | 'coveredTime' | 'referenceTime'> {
  const sum = (times: Float64Array): number => times.reduce((total, time) => total + time, 0);
  return {
    pureTime: sum(second.map((_, column) => both.reduce((most, row) => Math.max(most, row[column]), 0))),
    hypothesisTime: sum(second),
    coveredTime: sum(first.map((_, row) => both[row].reduce((most, time) => Math.max(most, time), 0))),
    referenceTime: sum(first),
  };
}

export function pool(all: Iterable<Components>): Components {
  const sums = { ...NO_COMPONENTS };
  for (const each of all) for (const name of Object.keys(sums) as (keyof Components)[]) sums[name] += each[name];
  return sums;
}

/** In percent, or null where there is nothing to divide by. */
export type Rates = Readonly<
  Record<'der' | 'jer' | 'purity' | 'coverage' | 'boundaryPrecision' | 'boundaryRecall', number | null>
>;

export function ratesOf(parts: Components): Rates {
  return {
    der: percent(parts.miss + parts.falseAlarm + parts.confusion, parts.total),
    jer: percent(parts.jaccard, parts.speakers),
    purity: percent(parts.pureTime, parts.hypothesisTime),
    coverage: percent(parts.coveredTime, parts.referenceTime),
    boundaryPrecision: percent(parts.matchedBoundaries, parts.hypothesisBoundaries),
    boundaryRecall: percent(parts.matchedBoundaries, parts.referenceBoundaries),
  };
}

export function percent(part: number, whole: number): number | null {
  return whole > 0 ? (100 * part) / whole : null;
}
