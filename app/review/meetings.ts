import type { Segment } from '../annotation/segment.ts';
import { fromSeconds, overlap } from '../annotation/time.ts';
import type { Timeline } from '../annotation/timeline.ts';
import type { Group } from './groups.ts';

/** The longest silence after which one voice takes up where another left off. */
const SUCCESSION_GAP = fromSeconds(1);
/** A voice's segment runs on through a pause this long, so another within it need not be speaking at once. */
const BREATH = fromSeconds(0.5);
/** Successions assumed to have gone by chance, so that a few are not taken for a habit. */
const USUAL_SUCCESSIONS = 3;

/** How many times two groups are there at once, and how many times one follows the other. */
export type Meetings = ReadonlyMap<Group, ReadonlyMap<Group, Meeting>>;

interface Meeting {
  together: number;
  succession: number;
}

/** Whether two segments of a track must be different people. */
export function areAtOnce(one: Segment, other: Segment): boolean {
  return overlap(one, other) > (one.boxes || other.boxes ? 0 : BREATH);
}

export function meetingsOf({ segments }: Timeline, groups: readonly Group[]): Meetings {
  const groupOf = new Map<Segment, Group>();
  for (const group of groups) for (const { segment } of group.members) groupOf.set(segment, group);
  const meetings = new Map(groups.map((group) => [group, new Map<Group, Meeting>()]));
  segments.forEach((segment, index) => {
    const one = groupOf.get(segment);
    // After a cut comes someone else, so only voices run on.
    const reach = segment.end + (segment.boxes ? 0 : SUCCESSION_GAP);
    for (let next = index + 1; one && segments[next]?.begin < reach; next++) {
      const other = groupOf.get(segments[next]);
      if (!other) continue;
      const meeting = meetings.get(one)!.get(other) ?? { together: 0, succession: 0 };
      meeting[areAtOnce(segment, segments[next]) ? 'together' : 'succession']++;
      meetings.get(one)!.set(other, meeting);
      meetings.get(other)!.set(one, meeting);
    }
  });
  return meetings;
}

/**
 * From 0 to 1: how far beyond chance a segment is followed by another of its own label. In a speech the next segment is
 * the same speaker, and in quick conversation it is not.
 */
export function persistenceOf(meetings: Meetings): number {
  const counts = new Map<string, number>();
  let [all, kept, segments] = [0, 0, 0];
  for (const [group, met] of meetings) {
    counts.set(group.label, (counts.get(group.label) ?? 0) + group.members.length);
    segments += group.members.length;
    for (const [other, { succession }] of met) {
      const times = other === group ? succession : succession / 2;
      all += times;
      if (other.label === group.label) kept += times;
    }
  }
  const byChance = all * [...counts.values()].reduce((sum, count) => sum + (count / segments) ** 2, 0);
  return Math.max(0, Math.min(1, 2 * Math.log((kept + USUAL_SUCCESSIONS) / (byChance + USUAL_SUCCESSIONS))));
}
