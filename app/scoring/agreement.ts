import type { Span } from '../annotation/time.ts';
import { categoryOf } from './matching.ts';
import { tabulate, type Runs } from './runs.ts';

/**
 * Two annotators' use of time, which adds up over recordings. Every instant falls in one category: the set of labels
 * that hold then. So silence is a category, and "Ana and Ben at once" is another, which "Ana" does not match.
 */
export class Coincidences {
  time = 0;
  agreed = 0;
  readonly first = new Map<string, number>();
  readonly second = new Map<string, number>();

  add(first: Runs, second: Runs, region: readonly Span[]): this {
    for (const cell of tabulate(first, second, region)) {
      const [one, other] = [categoryOf(first, cell.first), categoryOf(second, cell.second)];
      this.time += cell.time;
      if (one === other) this.agreed += cell.time;
      addTo(this.first, one, cell.time);
      addTo(this.second, other, cell.time);
    }
    return this;
  }
}

function addTo(times: Map<string, number>, category: string, time: number): void {
  times.set(category, (times.get(category) ?? 0) + time);
}

/** Null where chance alone would agree always, as when all the time falls in one category. */
function beyondChance(observed: number, chance: number): number | null {
  return chance < 1 && Number.isFinite(observed) ? (observed - chance) / (1 - chance) : null;
}

/** Cohen's kappa: by chance, each annotator would keep their own share of each category. */
export function kappa({ time, agreed, first, second }: Coincidences): number | null {
  let chance = 0;
  for (const [category, own] of first) chance += (own / time) * ((second.get(category) ?? 0) / time);
  return beyondChance(agreed / time, chance);
}

/**
 * Krippendorff's nominal alpha, from every pair of annotators: by chance, all would draw on the same shares.
 * Time is continuous, so the correction for a small sample vanishes.
 */
export function alpha(pairs: readonly Coincidences[]): number | null {
  const pooled = new Map<string, number>();
  let [time, agreed, chance] = [0, 0, 0];
  for (const pair of pairs) {
    time += pair.time;
    agreed += pair.agreed;
    for (const [category, own] of [...pair.first, ...pair.second]) addTo(pooled, category, own);
  }
  for (const own of pooled.values()) chance += (own / (2 * time)) ** 2;
  return beyondChance(agreed / time, chance);
}

/** How to read the figures, by Krippendorff's thresholds. */
export function readingOf(value: number | null): string {
  if (value === null) return 'With only one label in use and no silence, agreement cannot be told from chance.';
  const verdict =
    value >= 0.8
      ? 'from 0.8 up, as here, the labels can be relied on'
      : value >= 0.667
        ? 'from 0.667 to 0.8, as here, the labels support only tentative conclusions'
        : 'below 0.667, as here, the labels should not be relied on';
  return `1 is full agreement and 0 is chance; with alpha ${verdict}.`;
}
