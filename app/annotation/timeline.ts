import type { Segment } from './segment.ts';
import { byTime, type Span } from './time.ts';

/** The order of a track: by time, and by id among equals so that it is the same wherever it is worked out. */
export function inOrder(first: Segment, second: Segment): number {
  return byTime(first, second) || first.id - second.id;
}

/** The first index below `length` at which `reached` holds, or `length`. Once true, it must stay true. */
export function bisect(length: number, reached: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (reached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** One track's segments, in order and searchable by time. Immutable. */
export class Timeline {
  static readonly EMPTY = new Timeline([]);

  readonly segments: readonly Segment[];
  /** The latest end up to each segment. It never falls, so it can be bisected although segments overlap. */
  readonly #reach: Float64Array;

  private constructor(segments: readonly Segment[]) {
    this.segments = segments;
    this.#reach = new Float64Array(segments.length);
    for (let index = 0, reach = -Infinity; index < segments.length; index++) {
      this.#reach[index] = reach = Math.max(reach, segments[index].end);
    }
  }

  static of(segments: readonly Segment[]): Timeline {
    return new Timeline(segments.toSorted(inOrder));
  }

  get end(): number {
    return this.#reach.at(-1) ?? 0;
  }

  /** A half-open range of indexes that holds every segment touching the span, and perhaps a few that end before it. */
  range(begin: number, end: number): [from: number, to: number] {
    const { segments } = this;
    return [
      bisect(segments.length, (index) => this.#reach[index] >= begin),
      bisect(segments.length, (index) => segments[index].begin > end),
    ];
  }

  /** The segments that overlap the span or meet one of its ends. */
  touching({ begin, end }: Record<keyof Span, number>): Segment[] {
    return this.segments.slice(...this.range(begin, end)).filter((segment) => segment.end >= begin);
  }

  at(time: number): Segment[] {
    return this.touching({ begin: time, end: time }).filter((segment) => segment.end > time);
  }

  /** Where the segment is, or would go. */
  indexOf(segment: Segment): number {
    return bisect(this.segments.length, (index) => inOrder(this.segments[index], segment) >= 0);
  }

  /** The segment as it is now, if it still has these times. */
  find(segment: Segment): Segment | undefined {
    const found = this.segments[this.indexOf(segment)];
    return found?.id === segment.id ? found : undefined;
  }

  with(removed: readonly Segment[], added: readonly Segment[]): Timeline {
    // A few splices are much quicker than a pass over a long track; many are much slower.
    if (removed.length + added.length > 16) {
      const gone = new Set(removed.map(({ id }) => id));
      return Timeline.of(this.segments.filter(({ id }) => !gone.has(id)).concat(added));
    }
    const segments = this.segments.slice();
    const place = (segment: Segment): number => bisect(segments.length, (at) => inOrder(segments[at], segment) >= 0);
    for (const segment of removed) segments.splice(place(segment), 1);
    for (const segment of added) segments.splice(place(segment), 0, segment);
    return new Timeline(segments);
  }
}
