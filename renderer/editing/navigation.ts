import { timelineOf, trackOf } from '#app/annotation/contents.ts';
import { frameAt } from '#app/annotation/frames.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { span, support } from '#app/annotation/time.ts';
import { bisect, Timeline } from '#app/annotation/timeline.ts';
import { usePlayer } from '../player/player-state.ts';
import { now, playSpan } from '../player/transport.ts';
import { notify } from '../shell/notices.ts';
import { layoutOf } from '../timeline/layout.ts';
import { isSeen } from '../timeline/snap.ts';
import { reveal } from '../timeline/view.ts';
import { activateLane, markedSpan, select, useWorkspace } from './workspace.ts';

/** Playback that is stopped by hand runs on a little, in microseconds. */
const AWAY = 300_000;

export function activeTimeline(): Timeline {
  const { contents, trackId } = useWorkspace.getState();
  return trackId === null ? Timeline.EMPTY : timelineOf(contents, trackId);
}

export function playSelection(): void {
  const { selection, contents, trackId } = useWorkspace.getState();
  const whole = markedSpan() ?? support(selection, Infinity)[0];
  if (!whole) return;
  // What is seen stops on its own last frame, and not on the first of the next shot.
  const { frames } = usePlayer.getState();
  const endsOnFrame = frames?.length && selection.length > 0 && isSeen(trackOf(contents, trackId)?.role ?? 'other');
  reveal(whole);
  playSpan(endsOnFrame ? span(whole.begin, Math.max(whole.begin, frames[frameAt(frames, whole.end - 1)])) : whole);
}

/** Selects a segment and plays it. */
export function audition(segment: Segment): void {
  select([segment]);
  playSelection();
}

/** The segment of the active track that follows or precedes the selection, or else the playhead. */
export function neighbour(
  direction: 1 | -1,
  isWanted: (segment: Segment) => boolean = () => true,
): Segment | undefined {
  const timeline = activeTimeline();
  const { segments } = timeline;
  const [last, time] = [useWorkspace.getState().selection.at(-1), now()];
  const ahead = bisect(segments.length, (index) => segments[index].begin >= time);
  let index = last ? timeline.indexOf(last) + direction : direction > 0 ? ahead : ahead - 1;
  while (segments[index] && !isWanted(segments[index])) index += direction;
  return segments[index];
}

export function stepSegment(direction: 1 | -1): void {
  // Someone who has moved the playhead away from the selection means to go on from there.
  const last = useWorkspace.getState().selection.at(-1);
  const isAway = last && (now() < last.begin || now() > last.end + AWAY);
  if (isAway) select([]);
  const next = neighbour(direction);
  if (next) audition(next);
  else notify(`There is no ${direction > 0 ? 'later' : 'earlier'} segment in this track. F6 goes to the next panel.`);
}

export function extendSelection(): void {
  const next = neighbour(1);
  if (!next) return;
  select([...useWorkspace.getState().selection.filter((each) => each !== next), next]);
  reveal(next);
}

/** The segments of the active track under the playhead: those of the active lane, if it has any there. */
export function underPlayhead(): Segment[] {
  const under = activeTimeline().at(now());
  const inLane = under.filter(({ label }) => label === useWorkspace.getState().label);
  return inLane.length > 0 ? inLane : under;
}

export function stepLane(direction: 1 | -1): void {
  const { contents, trackId, label } = useWorkspace.getState();
  const lanes = layoutOf(contents).flatMap(({ track, lanes }) =>
    (lanes?.length ? lanes : [null]).map((text) => ({ trackId: track.id, text })),
  );
  const exact = lanes.findIndex((lane) => lane.trackId === trackId && (lane.text ?? label) === label);
  // On a track's heading, the first step down is to its first lane.
  const at = exact >= 0 ? exact : lanes.findIndex((lane) => lane.trackId === trackId) - Number(direction > 0);
  const next = lanes[at + direction];
  if (next) activateLane(next.trackId, next.text ?? '');
}
