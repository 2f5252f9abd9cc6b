import { byTime, type Span } from '../../annotation/time.ts';

/** Each span of `first` with those of `second` that share time with it, in one sweep. */
export function* overlaps<First extends Span, Second extends Span>(
  first: readonly First[],
  second: readonly Second[],
): Generator<[First, Second[]]> {
  const waiting = second.toSorted(byTime).reverse();
  let open: Second[] = [];
  for (const span of first.toSorted(byTime)) {
    while (waiting.length > 0 && waiting.at(-1)!.begin < span.end) open.push(waiting.pop()!);
    open = open.filter(({ end }) => end > span.begin);
    yield [span, open.filter(({ begin }) => begin < span.end)];
  }
}
