/** Whole microseconds from the start of the recording as FFmpeg presents it. */
export type Micros = number & { readonly unit: 'microseconds' };

/** Half-open: it holds `begin` and not `end`. */
export interface Span {
  readonly begin: Micros;
  readonly end: Micros;
}

export const MICROS_PER_SECOND = 1_000_000;
export const ZERO = 0 as Micros;

export function micros(value: number): Micros {
  // Adding zero turns -0 into 0.
  return (Math.round(value) + 0) as Micros;
}

export function fromSeconds(seconds: number): Micros {
  return micros(seconds * MICROS_PER_SECOND);
}

export function toSeconds(time: number): number {
  return time / MICROS_PER_SECOND;
}

export function span(begin: number, end: number): Span {
  return { begin: micros(begin), end: micros(end) };
}

export function lengthOf({ begin, end }: Span): Micros {
  return (end - begin) as Micros;
}

export function holds({ begin, end }: Span, time: number): boolean {
  return begin <= time && time < end;
}

/** How long two spans share. */
export function overlap(first: Span, second: Span): Micros {
  return Math.max(0, Math.min(first.end, second.end) - Math.max(first.begin, second.begin)) as Micros;
}

export function byTime(first: Span, second: Span): number {
  return first.begin - second.begin || first.end - second.end;
}

/**
 * The time that the spans cover, as sorted spans that do not touch. Gaps up to `bridge` are closed.
 *
 *     spans    |-----|  |--|   |--|
 *                 |-----|
 *     support  |-----------|   |--|
 */
export function support(spans: Iterable<Span>, bridge: number = 0): Span[] {
  const covered: { begin: Micros; end: Micros }[] = [];
  for (const { begin, end } of [...spans].sort(byTime)) {
    const last = covered.at(-1);
    if (!last || begin > last.end + bridge) covered.push({ begin, end });
    else if (end > last.end) last.end = end;
  }
  return covered;
}

export function totalLength(spans: Iterable<Span>): Micros {
  let total = 0;
  for (const each of spans) total += lengthOf(each);
  return total as Micros;
}

export function equalParts(whole: Span, count: number): Span[] {
  const edge = (part: number): number => whole.begin + (lengthOf(whole) * part) / count;
  return Array.from({ length: count }, (_, part) => span(edge(part), edge(part + 1)));
}
