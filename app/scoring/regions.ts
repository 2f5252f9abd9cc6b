import { bisect } from '../annotation/timeline.ts';
import { span, support, type Span } from '../annotation/time.ts';
import type { Turns } from './turns.ts';

/** What a NIST reference says besides who speaks: its NOSCORE, NON-LEX and LEXEME lines. */
export interface Zones {
  readonly unscored: readonly Span[];
  readonly noises: readonly Span[];
  readonly words: readonly Span[];
}

/** How far md-eval widens the zone round a laugh or a breath, in microseconds. */
export const NOISE_REACH = 500_000;

/** A region less some holes, which are sorted by begin and may overlap. */
export function without(region: readonly Span[], holes: readonly Span[]): readonly Span[] {
  if (holes.length === 0) return region;
  const left: Span[] = [];
  let [next, reach] = [0, -Infinity];
  for (const { begin, end } of region) {
    for (; next < holes.length && holes[next].begin < end; next++) {
      const from = Math.max(begin, reach);
      if (holes[next].begin > from) left.push(span(from, holes[next].begin));
      reach = Math.max(reach, holes[next].end);
    }
    if (reach < end) left.push(span(Math.max(begin, reach), end));
  }
  return left;
}

/** Round both ends of every segment, even one that abuts another of its speaker or has no length. */
export function collars({ begins, ends }: Turns, perSide: number): Span[] {
  if (perSide === 0) return [];
  const edges = new Float64Array(2 * begins.length);
  edges.set(begins);
  edges.set(ends, begins.length);
  const holes: Span[] = [];
  for (const edge of edges.sort()) holes.push(span(edge - perSide, edge + perSide));
  return holes;
}

/** Where two segments hold at once, even two of one speaker. */
export function overlaps(turns: Turns): Span[] {
  // With begins and ends each in order, two are open whenever one begins before the end ranked before it.
  const [begins, ends] = [turns.begins.toSorted(), turns.ends.toSorted()];
  const found: Span[] = [];
  for (let rank = 1; rank < begins.length; rank++) {
    if (begins[rank] < ends[rank - 1]) found.push(span(begins[rank], ends[rank - 1]));
  }
  return found;
}

/**
 * Widens zones as md-eval does: by `reach` each way, but not into a word or past the edge of a turn.
 * A zone that no word or edge follows never ends, unless `closes` is set.
 */
export function widened(
  zones: readonly Span[],
  reach: number,
  words: readonly Span[],
  turns: Turns,
  closes: boolean,
): Span[] {
  const lasting = ({ begin, end }: Span): boolean => end > begin;
  if (zones.length === 0) return [];
  const edges = [...turns.begins]
    .map((begin, index) => span(begin, turns.ends[index]))
    .filter(lasting)
    .flatMap(({ begin, end }) => [span(begin, begin), span(end, end)]);
  const stops = support([...words.filter(lasting), ...edges]);
  return support(zones.filter(lasting)).map(({ begin, end }, index, all) => {
    const before: Span | undefined = stops[bisect(stops.length, (at) => stops[at].begin > begin) - 1];
    const after: Span | undefined = stops[bisect(stops.length, (at) => stops[at].end >= end)];
    const from = Math.min(begin, Math.max(begin - reach, before?.end ?? 0));
    if (!after && !closes && index === all.length - 1) return span(from, Infinity);
    return span(from, Math.max(end, Math.min(end + reach, after?.begin ?? Infinity)));
  });
}
