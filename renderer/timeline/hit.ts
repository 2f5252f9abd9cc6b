import type { Segment } from '#app/annotation/segment.ts';
import { lengthOf } from '#app/annotation/time.ts';
import type { Place } from './layout.ts';

export interface Hit {
  readonly segment: Segment;
  readonly part: 'begin' | 'end' | 'body';
}

const EDGE_PIXELS = 5;

/** The segment under a pointer. Among overlapping ones, the shortest, which could not be reached otherwise. */
export function hitAt({ layout, row }: Place, time: number, scale: number): Hit | null {
  const reach = EDGE_PIXELS * scale;
  const { timeline, rowOf } = layout;
  const away = ({ begin, end }: Segment): number => Math.max(0, begin - time, time - end);
  const [segment] = timeline
    .touching({ begin: time - reach, end: time + reach })
    .filter((each) => rowOf[timeline.indexOf(each)] === row)
    .sort((one, other) => away(one) - away(other) || lengthOf(one) - lengthOf(other));
  if (!segment) return null;
  // A narrow segment keeps its middle half for moving.
  const inner = Math.min(reach, lengthOf(segment) / 4);
  return { segment, part: time < segment.begin + inner ? 'begin' : time > segment.end - inner ? 'end' : 'body' };
}
