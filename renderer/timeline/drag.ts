import { trackOf } from '#app/annotation/contents.ts';
import type { Id } from '#app/annotation/id.ts';
import type { Micros } from '#app/annotation/time.ts';
import { followPointer, type Drag } from '../controls/pointer.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { usePlayer, usePlayhead } from '../player/player-state.ts';
import { usePreferences } from '../shell/preferences.ts';
import { NO_GESTURE, useLanes } from './lanes-state.ts';
import { snap, type Snapped } from './snap.ts';
import { holdView, panBy, timeAt, useView } from './view.ts';

export interface Pointer {
  readonly time: Micros;
  /** From the top of the element that was pressed. */
  readonly y: number;
  /** Alt is held, which turns snapping off. */
  readonly free: boolean;
}

/** Pixels panned each frame for each pixel that the pointer is beyond the edge. */
const EDGE_PAN = 0.25;

/** Follows a press on a strip of the timeline. Dragging past either side pans the view. */
export function dragOnTimeline(press: React.PointerEvent, drag: Drag<Pointer>): void {
  const { left, top, width } = press.currentTarget.getBoundingClientRect();
  const pointerOf = ({ clientX, clientY, altKey }: PointerEvent): Pointer => ({
    time: timeAt(useView.getState(), Math.max(0, Math.min(width, clientX - left))),
    y: clientY - top,
    free: altKey,
  });
  let panning = 0;
  const move = (event: PointerEvent): void => {
    const beyond = Math.min(0, event.clientX - left) + Math.max(0, event.clientX - left - width);
    cancelAnimationFrame(panning);
    if (beyond !== 0) {
      panBy(beyond * EDGE_PAN);
      panning = requestAnimationFrame(() => move(event));
    }
    drag.move(pointerOf(event));
  };
  holdView(true);
  followPointer(press, {
    move,
    drop: drag.drop,
    click: drag.click,
    end() {
      cancelAnimationFrame(panning);
      holdView(false);
      useLanes.setState(NO_GESTURE);
      drag.end?.();
    },
  });
}

export function timeOfPress(press: React.MouseEvent): Micros {
  return timeAt(useView.getState(), press.clientX - press.currentTarget.getBoundingClientRect().left);
}

export function snapIn(trackId: Id | null, time: Micros, free: boolean, moving: ReadonlySet<Id> = new Set()): Snapped {
  const { contents } = useWorkspace.getState();
  if (free || !usePreferences.getState().snap) return { time, caught: false };
  const { frames, peaks } = usePlayer.getState();
  const around = { contents, frames, peaks, playhead: usePlayhead.getState().time, scale: useView.getState().scale };
  return snap(around, trackOf(contents, trackId)?.role ?? 'other', time, moving);
}
