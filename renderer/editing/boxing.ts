import { boxAt, type Box } from '#app/annotation/box.ts';
import { applyChanges, timelineOf, vocabularyOf } from '#app/annotation/contents.ts';
import { added } from '#app/annotation/edit.ts';
import { mainTrack } from '#app/annotation/main-track.ts';
import { createSegment, removeBoxKey, setBoxKey } from '#app/annotation/segment-edits.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { fromSeconds, holds, span, type Micros } from '#app/annotation/time.ts';
import { uniqueName } from '#app/annotation/unique-name.ts';
import { usePlayhead } from '../player/player-state.ts';
import { notify } from '../shell/notices.ts';
import { clamp, useView } from '../timeline/view.ts';
import { edit } from './saving.ts';
import { planTrack } from './tracks.ts';
import { activeTrack, select, useWorkspace } from './workspace.ts';

/** How long a newly drawn face lasts where no shots are known. */
const FIRST_LENGTH = fromSeconds(2);
const SMALLEST_SIDE = 0.01;

function shownTime(): Micros {
  const { shown, time } = usePlayhead.getState();
  return shown ?? time;
}

/** Keeps a box on the picture, and big enough to see. */
export function tidied({ x, y, width, height }: Box): Box {
  const [wide, tall] = [clamp(width, SMALLEST_SIDE, 1), clamp(height, SMALLEST_SIDE, 1)];
  return { x: clamp(x, 0, 1 - wide), y: clamp(y, 0, 1 - tall), width: wide, height: tall };
}

export function placeBox(segment: Segment, box: Box): void {
  const placed = edit('Place box', () => setBoxKey(segment, shownTime(), tidied(box)));
  if (placed) select(placed);
}

/** The one selected segment, if it is on screen now. */
function inHand(): Segment | undefined {
  const { selection } = useWorkspace.getState();
  return selection.length === 1 && holds(selection[0], shownTime()) ? selection[0] : undefined;
}

/** Gives the box to the selected face if that has none. Otherwise it is a new face, from here to the next cut. */
export function drawBox(box: Box): void {
  const [selected, active, time] = [inHand(), activeTrack(), shownTime()];
  if (selected && !selected.boxes && active?.role === 'faces') return placeBox(selected, box);
  const made = edit('Draw face', (contents) => {
    const existing = active?.role === 'faces' ? active : mainTrack(contents.tracks, 'faces');
    const track = existing ?? planTrack(contents, 'faces');
    const before = existing ? [] : [added('tracks', track)];
    const shots = mainTrack(contents.tracks, 'shots');
    const end =
      (shots && timelineOf(contents, shots.id).at(time)[0]?.end) ??
      Math.min(time + FIRST_LENGTH, useView.getState().length);
    // One person cannot be on screen twice, so a lane that is already seen here is not who this is.
    const seen = timelineOf(contents, track.id)
      .at(time)
      .map(({ label }) => label);
    const lane = track === active ? useWorkspace.getState().label : '';
    const isKnown = (text: string): boolean => vocabularyOf(contents, track.id).some((each) => each.text === text);
    const label = lane && !seen.includes(lane) ? lane : track.closed ? '' : uniqueName('face', isKnown);
    return [
      ...before,
      ...createSegment(applyChanges(contents, before), track, { ...span(time, end), label }, [
        { ...tidied(box), time },
      ]),
    ];
  });
  if (made) select(made);
}

export function adjustBox(by: Partial<Box>): void {
  const segment = inHand();
  if (!segment?.boxes) return notify('Put the playhead inside the selected face first.');
  const box = boxAt(segment.boxes, shownTime());
  const sum = (side: keyof Box): number => box[side] + (by[side] ?? 0);
  placeBox(segment, { x: sum('x'), y: sum('y'), width: sum('width'), height: sum('height') });
}

export function removeKeyHere(): void {
  const segment = inHand();
  if (!segment || edit('Remove key frame', () => removeBoxKey(segment, shownTime()))?.length === 0) {
    notify('The selected face has no key on this frame.');
  }
}
