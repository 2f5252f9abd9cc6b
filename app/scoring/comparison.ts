import { alpha, Coincidences, kappa } from './agreement.ts';
import { differencesOf, type Differences } from './differences.ts';
import { inWordsOf, usualMatching, type Matching } from './matching.ts';
import { runsOf } from './runs.ts';
import { percent, scoreTurns, type Score } from './score.ts';
import type { Turns } from './turns.ts';

export interface ComparisonRules {
  /** Microseconds, on each side. */
  readonly collar: number;
  readonly skipOverlap: boolean;
  /** Null to go by what the labels look like. */
  readonly matching: Matching | null;
  /** The briefest difference worth a look, in microseconds. */
  readonly shortest: number;
}

export interface Comparison extends Score {
  readonly matching: Matching;
  /** The share of the time, in percent. */
  readonly agreed: number | null;
  readonly kappa: number | null;
  readonly alpha: number | null;
  readonly differences: Differences;
  /** For each side, what the final track calls its labels. */
  readonly wordings: readonly ReadonlyMap<string, string>[];
}

/** All that is shown of two tracks. The first is the reference, and `final` the track that settles their differences. */
export function compare(first: Turns, second: Turns, final: Turns, rules: ComparisonRules): Comparison {
  const score = scoreTurns(first, second, rules);
  const { region } = score;
  const matching = rules.matching ?? usualMatching(first.labels, second.labels);
  const [one, other, settled] = [first, second, final].map(runsOf);
  const renamed = inWordsOf(one, other, region, matching);
  const times = new Coincidences().add(one, renamed, region);
  const wordings = [one, other].map((side) => {
    const { labels } = inWordsOf(settled, side, region, matching);
    return new Map(side.labels.map((label, code) => [label, labels[code]]));
  });
  return {
    ...score,
    matching,
    agreed: percent(times.agreed, times.time),
    kappa: kappa(times),
    alpha: alpha([times]),
    differences: differencesOf(one, renamed, region, rules.shortest),
    wordings,
  };
}
