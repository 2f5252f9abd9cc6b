import { difference } from '#app/annotation/difference.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { Timeline } from '#app/annotation/timeline.ts';

type Lister = (timelines: readonly Timeline[]) => readonly Segment[];

/** Lists the wanted segments of some tracks, by time. Each list is made by patching the one before. */
export function lister(isWanted: (segment: Segment) => boolean): Lister {
  let [sources, listed]: [readonly Timeline[], Timeline] = [[], Timeline.EMPTY];
  return (timelines) => {
    const differences = Array.from({ length: Math.max(sources.length, timelines.length) }, (_, index) =>
      difference(sources[index]?.segments ?? [], timelines[index]?.segments ?? []),
    );
    sources = timelines;
    listed = listed.with(
      differences.flatMap(({ removed }) => removed.filter(isWanted)),
      differences.flatMap(({ added }) => added.filter(isWanted)),
    );
    return listed.segments;
  };
}
