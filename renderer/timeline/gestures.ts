import { createSegment, reshape, SHORTEST } from '#app/annotation/segment-edits.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { micros, span, support, type Micros } from '#app/annotation/time.ts';
import { isCurve } from '#app/annotation/track.ts';
import type { Drag } from '../controls/pointer.ts';
import { audition } from '../editing/navigation.ts';
import { edit } from '../editing/saving.ts';
import { activateLane, select, useWorkspace } from '../editing/workspace.ts';
import { seek } from '../player/transport.ts';
import { dragOnTimeline, snapIn, timeOfPress, type Pointer } from './drag.ts';
import { hitAt, type Hit } from './hit.ts';
import { useLanes, type Ghost } from './lanes-state.ts';
import { layoutOf, placeAt, ROW_HEIGHT, topOfRow, type Place } from './layout.ts';
import { redraw } from './redraw.ts';
import { isSeen } from './snap.ts';
import { clamp, endOf, useView } from './view.ts';

export function targetOf(event: React.MouseEvent): { place: Place | null; hit: Hit | null; time: Micros; y: number } {
  const y = event.clientY - event.currentTarget.getBoundingClientRect().top + useLanes.getState().scrollTop;
  const [place, time] = [placeAt(useWorkspace.getState().contents, y), timeOfPress(event)];
  return { place, hit: place && hitAt(place, time, useView.getState().scale), time, y };
}

export function pressOnLanes(press: React.PointerEvent): void {
  const { place, hit, time, y } = targetOf(press);
  const { selection } = useWorkspace.getState();
  const adding = press.shiftKey || press.ctrlKey || press.metaKey;
  if (!place || !hit) {
    const canDraw = place && !adding && !place.layout.track.locked;
    const click = (): void => {
      if (adding) return;
      if (place) activateLane(place.layout.track.id, laneLabel(place));
      useWorkspace.setState({ selection: [], marks: null });
      seek(time);
    };
    if (canDraw && isCurve(place.layout.track)) {
      return dragOnTimeline(press, { ...redraw(place.layout, place.layout.track, time, y, press.altKey), click });
    }
    return dragOnTimeline(press, { ...(canDraw ? draw(place, time, press.altKey) : lasso(time, y, adding)), click });
  }

  const { segment, part } = hit;
  const isSelected = selection.includes(segment);
  const click = (): void => {
    if (!adding) return audition(segment);
    select(isSelected ? selection.filter((each) => each !== segment) : [...selection, segment]);
  };
  if (place.layout.track.locked) return dragOnTimeline(press, { ...lasso(time, y, adding), click });
  const drag =
    part === 'body' ? move(isSelected ? selection : [segment], segment, time) : resize(place, segment, part, adding);
  dragOnTimeline(press, { ...drag, click });
}

/** The label that a new segment gets here. */
function laneLabel({ layout, row }: Place): string {
  const { trackId, label } = useWorkspace.getState();
  return layout.lanes?.[row] ?? (!layout.lanes && trackId === layout.track.id && layout.paints.length > 1 ? label : '');
}

function draw(place: Place, pressed: Micros, free: boolean): Drag<Pointer> {
  const [{ track }, label] = [place.layout, laneLabel(place)];
  const anchor = snapIn(track.id, pressed, free).time;
  return {
    move(pointer) {
      const { time, caught } = snapIn(track.id, pointer.time, pointer.free);
      const ghost = { ...span(Math.min(anchor, time), Math.max(anchor, time)), label, trackId: track.id, of: null };
      useLanes.setState({ ghosts: [ghost], snapped: caught ? time : null });
    },
    drop() {
      const [ghost] = useLanes.getState().ghosts;
      select(edit('Create segment', (contents) => createSegment(contents, track, ghost)) ?? []);
    },
  };
}

/** Moves a boundary, and with it the neighbours that share it, unless `alone`. */
function resize({ layout }: Place, segment: Segment, part: 'begin' | 'end', alone: boolean): Drag<Pointer> {
  const [at, other] = [segment[part], part === 'begin' ? 'end' : 'begin'] as const;
  const neighbours = layout.timeline
    .touching({ begin: at, end: at })
    .filter((each) => each[other] === at && each !== segment);
  const [own, opposite] = [[segment], alone ? [] : neighbours];
  const [ending, beginning] = part === 'end' ? [own, opposite] : [opposite, own];
  const earliest = Math.max(0, ...ending.map(({ begin }) => begin + SHORTEST));
  const latest = Math.min(...beginning.map(({ end }) => end - SHORTEST));
  const moving = new Set([...ending, ...beginning].map(({ id }) => id));
  return {
    move(pointer) {
      const snapped = snapIn(segment.trackId, pointer.time, pointer.free, moving);
      const time = micros(clamp(snapped.time, earliest, latest));
      const ghosts = [
        ...ending.map((of) => ({ ...of, end: time, of })),
        ...beginning.map((of) => ({ ...of, begin: time, of })),
      ];
      useLanes.setState({ ghosts, snapped: snapped.caught ? time : null });
      if (isSeen(layout.track.role)) seek(time);
    },
    drop: () => settle(moving.size > 1 ? 'Move boundary' : 'Resize segment'),
  };
}

/** Moves segments in time. One alone can also be carried to another lane, which relabels it and keeps its times. */
function move(segments: readonly Segment[], grabbed: Segment, pressed: Micros): Drag<Pointer> {
  const moving = new Set(segments.map(({ id }) => id));
  const [extent] = support(segments, Infinity);
  let allGhosts = (): Ghost[] => [];
  return {
    move(pointer) {
      const { scale, length } = useView.getState();
      const place = placeAt(useWorkspace.getState().contents, pointer.y + useLanes.getState().scrollTop);
      const isOwnTrack = segments.length === 1 && place?.layout.track.id === grabbed.trackId;
      const lane = isOwnTrack ? place.layout.lanes?.[place.row] : undefined;
      const carried = pointer.time - pressed;
      const pulls = [grabbed.begin, grabbed.end].map((edge) => {
        const { time, caught } = snapIn(grabbed.trackId, micros(edge + carried), pointer.free, moving);
        return { time, caught, offset: time - edge };
      });
      const pull = pulls.find(({ caught }) => caught) ?? pulls[0];
      const onlyRelabels = lane !== undefined && lane !== grabbed.label && Math.abs(carried) < STRAIGHT_PIXELS * scale;
      const offset = onlyRelabels ? 0 : clamp(pull.offset, -extent.begin, Math.max(0, length - extent.end));
      const ghostOf = (of: Segment): Ghost => ({
        ...of,
        ...span(of.begin + offset, of.end + offset),
        label: lane ?? of.label,
        of,
      });
      allGhosts = () => segments.map(ghostOf);
      // Of a large selection, only what is in view, before or after, is drawn.
      const view = useView.getState();
      const [from, to] = [view.begin - Math.abs(offset), endOf(view) + Math.abs(offset)];
      const ghosts = segments.filter(({ begin, end }) => end >= from && begin <= to).map(ghostOf);
      useLanes.setState({ ghosts, snapped: pull.caught && !onlyRelabels ? pull.time : null });
    },
    drop: () => settle(segments.length > 1 ? 'Move segments' : 'Move segment', allGhosts()),
  };
}

/** A drag to another lane that strays less than this sideways is taken to be straight. */
const STRAIGHT_PIXELS = 24;

function settle(name: string, ghosts: readonly Ghost[] = useLanes.getState().ghosts): void {
  const settled = edit(name, () => ghosts.flatMap((ghost) => reshape(ghost.of!, ghost)));
  if (settled?.length) select(settled);
}

function lasso(pressed: Micros, pressedY: number, adding: boolean): Drag<Pointer> {
  const kept = adding ? useWorkspace.getState().selection : [];
  return {
    move({ time, y }) {
      const lanesY = y + useLanes.getState().scrollTop;
      const [top, bottom] = [Math.min(lanesY, pressedY), Math.max(lanesY, pressedY)];
      useLanes.setState({ marquee: { begin: Math.min(time, pressed), end: Math.max(time, pressed), top, bottom } });
    },
    drop() {
      const marquee = useLanes.getState().marquee!;
      const caught = layoutOf(useWorkspace.getState().contents).flatMap((layout) =>
        layout.timeline.touching(marquee).filter((segment) => {
          const top = topOfRow(layout, layout.rowOf[layout.timeline.indexOf(segment)]);
          return top < marquee.bottom && top + ROW_HEIGHT > marquee.top;
        }),
      );
      select([...new Set([...kept, ...caught])]);
    },
  };
}
