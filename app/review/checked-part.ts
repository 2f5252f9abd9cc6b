import { span, support, type Span } from '../annotation/time.ts';

/** A pause between two checked segments counts as checked up to this length, in microseconds. A longer one may hide speech. */
const LONGEST_PAUSE = 2_000_000;

/**
 * The time for which a track is ground truth: checked segments, the pauses between them and confirmed silences, less
 * whatever an unchecked segment covers.
 *
 *     checked    |-----| |------|        |---|
 *     unchecked              |-----|
 *     result     |-----------|           |---|
 */
export function checkedPart(
  segments: readonly (Span & { readonly checked?: boolean })[],
  silences: readonly Span[] = [],
): Span[] {
  const doubtful = support(segments.filter(({ checked }) => !checked));
  const part: Span[] = [];
  let next = 0;
  for (const { begin, end } of support([...segments.filter(({ checked }) => checked), ...silences], LONGEST_PAUSE)) {
    let from: number = begin;
    while (doubtful[next]?.end <= begin) next++;
    for (let hole = next; doubtful[hole]?.begin < end; hole++) {
      if (doubtful[hole].begin > from) part.push(span(from, doubtful[hole].begin));
      from = doubtful[hole].end;
    }
    if (from < end) part.push(span(from, end));
  }
  return part;
}
