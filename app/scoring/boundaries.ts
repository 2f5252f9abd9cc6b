import type { Span } from '../annotation/time.ts';
import type { Runs } from './runs.ts';

/** How near two boundaries must be to count as one, in microseconds. */
export const TOLERANCE = 250_000;

/** The instants inside a region at which who speaks changes. Those on its edges say nothing. */
export function boundariesOf({ times }: Runs, region: readonly Span[]): number[] {
  let next = 0;
  return times.filter((time) => {
    while (next < region.length && region[next].end <= time) next++;
    return next < region.length && region[next].begin < time;
  });
}

/** The most pairs within the tolerance, with no boundary used twice. On a line, taking the earliest first is best. */
export function matchBoundaries(first: readonly number[], second: readonly number[], tolerance: number): number {
  let pairs = 0;
  for (let one = 0, other = 0; one < first.length && other < second.length;) {
    const lead = second[other] - first[one];
    if (Math.abs(lead) <= tolerance) pairs++;
    if (lead >= -tolerance) one++;
    if (lead <= tolerance) other++;
  }
  return pairs;
}
