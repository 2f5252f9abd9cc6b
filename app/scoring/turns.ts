import type { Labelled } from '../annotation/segment.ts';
import { span, type Span } from '../annotation/time.ts';

/** One side's segments in columns, which are quick to sweep and to hand to a worker. */
export interface Turns {
  readonly labels: readonly string[];
  /** Each segment's place in `labels`. */
  readonly codes: Int32Array;
  readonly begins: Float64Array;
  readonly ends: Float64Array;
}

export function turnsOf(segments: readonly Labelled[]): Turns {
  const count = segments.length;
  const [codes, begins, ends] = [new Int32Array(count), new Float64Array(count), new Float64Array(count)];
  const codeOf = new Map<string, number>();
  for (let index = 0; index < count; index++) {
    const { begin, end, label } = segments[index];
    let code = codeOf.get(label);
    if (code === undefined) codeOf.set(label, (code = codeOf.size));
    codes[index] = code;
    begins[index] = begin;
    ends[index] = end;
  }
  return { labels: [...codeOf.keys()], codes, begins, ends };
}

/** From the first begin to the last end of them all, as a region: one span, or none if they are empty. */
export function extentOf(...sides: readonly Turns[]): Span[] {
  let [first, last] = [Infinity, -Infinity];
  for (const { begins, ends } of sides) {
    for (let index = 0; index < begins.length; index++) {
      first = Math.min(first, begins[index]);
      last = Math.max(last, ends[index]);
    }
  }
  return first < last ? [span(first, last)] : [];
}
