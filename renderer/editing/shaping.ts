import { trackOf } from '#app/annotation/contents.ts';
import { frameAt } from '#app/annotation/frames.ts';
import { isFreeText } from '#app/annotation/label-edits.ts';
import { canSplit, join, reshape, SHORTEST, split } from '#app/annotation/segment-edits.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { micros, span, type Micros } from '#app/annotation/time.ts';
import { frameBeside, SOUND_STEP } from '../player/going.ts';
import { usePlayer } from '../player/player-state.ts';
import { now, seek } from '../player/transport.ts';
import { notify } from '../shell/notices.ts';
import { isSeen } from '../timeline/snap.ts';
import { reveal } from '../timeline/view.ts';
import { neighbour, underPlayhead } from './navigation.ts';
import { edit } from './saving.ts';
import { activeTrack, markedSpan, select, useWorkspace } from './workspace.ts';

export type Edge = 'begin' | 'end';

/** Over a longer gap than this, in microseconds, both segments must be selected before they are joined. */
const LONGEST_JOINED_GAP = 2_000_000;

function goesByFrames(): boolean {
  return isSeen(activeTrack()?.role ?? 'other');
}

/** The playhead, or for what is seen, the begin of the frame under it. */
function cursor(): Micros {
  const { frames } = usePlayer.getState();
  return frames?.length && goesByFrames() ? micros(frames[frameAt(frames, now())]) : now();
}

export function markBegin(): void {
  const [begin, end] = [cursor(), markedSpan()?.end];
  useWorkspace.setState({ selection: [], marks: { begin, end: end !== undefined && end > begin ? end : null } });
}

/** With no begin marked, the span starts where the selected segment ends, so that turns can be chained. */
export function markEnd(): void {
  const [{ marks, selection }, end] = [useWorkspace.getState(), cursor()];
  const begin = marks?.begin ?? selection.at(-1)?.end;
  if (begin === undefined || end <= begin) return notify('Mark the begin first, before the end.');
  useWorkspace.setState({ selection: [], marks: { begin, end } });
}

export function setEdgeHere(edge: Edge): void {
  edit('Resize segment', () =>
    useWorkspace.getState().selection.flatMap((each) => reshape(each, { [edge]: cursor() })),
  );
}

/** Moves edges of the selection, or of the marked span, by a frame for what is seen and by 10 ms otherwise. */
export function nudge(edges: readonly Edge[], direction: 1 | -1, isRepeat: boolean = false): void {
  const step = (time: Micros): Micros =>
    goesByFrames() ? frameBeside(time, direction) : micros(time + direction * SOUND_STEP);
  const moved = (each: Record<Edge, Micros>): Record<Edge, Micros> => {
    const [begin, end] = (['begin', 'end'] as const).map((edge) =>
      edges.includes(edge) ? step(each[edge]) : each[edge],
    );
    return begin < 0 && edges.length > 1 ? each : span(Math.max(0, begin), end);
  };
  const marked = markedSpan();
  if (marked) {
    const marks = moved(marked);
    if (marks.end - marks.begin >= SHORTEST) useWorkspace.setState({ marks });
  } else {
    edit(
      edges.length > 1 ? 'Move segment' : `Nudge ${edges[0]}`,
      () => useWorkspace.getState().selection.flatMap((each) => reshape(each, moved(each))),
      isRepeat,
    );
  }
  // The picture shows what the edge now takes in or leaves out.
  const time = (markedSpan() ?? useWorkspace.getState().selection.at(-1))?.[edges[0]];
  if (time === undefined || usePlayer.getState().playing) return;
  seek(time);
  reveal({ begin: time, end: time });
}

export function splitAtPlayhead(): void {
  const time = cursor();
  const isCut = (segment: Segment): boolean => canSplit(segment, time);
  const selected = useWorkspace.getState().selection.filter(isCut);
  const segments = selected.length > 0 ? selected : underPlayhead().filter(isCut);
  if (segments.length === 0) return notify('Put the playhead inside a segment to split it.');
  const halves = edit('Split segment', () => segments.flatMap((segment) => split(segment, time)));
  if (halves) select(halves.filter(({ begin }) => begin === time));
}

/** Joins the selected segments of each track. One alone is joined to the next in its lane. */
export function joinSelection(): void {
  const [{ selection }, track] = [useWorkspace.getState(), activeTrack()!];
  const isAlone = selection.length === 1;
  const next = isAlone && neighbour(1, ({ label }) => isFreeText(track) || label === selection[0].label);
  if (isAlone && !(next && next.begin - selection[0].end <= LONGEST_JOINED_GAP)) {
    return notify('Nothing in this lane follows closely. Select all the segments to join.');
  }
  const groups = Map.groupBy(next ? [...selection, next] : selection, ({ trackId }) => trackId);
  edit('Join segments', (contents) =>
    [...groups].flatMap(([trackId, segments]) => {
      const own = trackOf(contents, trackId)!;
      return join(segments, isFreeText(own) && own.role !== 'shots' && !own.closed);
    }),
  );
}
