import { useEffect, useRef, type ReactNode } from 'react';
import { span } from '#app/annotation/time.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { usePlayhead } from '../player/player-state.ts';
import { seek } from '../player/transport.ts';
import { dragOnTimeline, snapIn, timeOfPress } from './drag.ts';
import { useLanes } from './lanes-state.ts';
import { clamp, useView, xOf } from './view.ts';

/** Dragging on the sound marks a span. Clicking moves the playhead. */
export function markRange(press: React.PointerEvent): void {
  if (press.button !== 0) return;
  const [{ trackId }, pressed] = [useWorkspace.getState(), timeOfPress(press)];
  const anchor = snapIn(trackId, pressed, press.altKey).time;
  dragOnTimeline(press, {
    move(pointer) {
      const { time } = snapIn(trackId, pointer.time, pointer.free);
      useWorkspace.setState({ marks: span(Math.min(anchor, time), Math.max(anchor, time)), selection: [] });
    },
    click: () => seek(pressed),
  });
}

/** What lies over every strip: the playhead, and a shade on the marked span or the segment in hand. */
export function Marks(): ReactNode {
  const [playhead, shade] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  useEffect(() => {
    const place = (): void => {
      const [view, { time }] = [useView.getState(), usePlayhead.getState()];
      const { marks, selection } = useWorkspace.getState();
      const within = (instant: number): number => clamp(xOf(view, instant), -9, view.width + 9);
      const at = (instant: number): number => Math.round(within(instant));
      playhead.current!.style.translate = `${at(time)}px`;

      const inHand = useLanes.getState().ghosts[0] ?? (selection.length === 1 ? selection[0] : null);
      const shaded = marks ? { begin: marks.begin, end: marks.end ?? Math.max(marks.begin, time) } : inHand;
      const { style, dataset } = shade.current!;
      dataset.kind = marks ? 'marks' : shaded ? 'segment' : 'none';
      if (!shaded) return;
      style.translate = `${at(shaded.begin)}px`;
      // Rounded as a whole, so that a segment which is only carried along needs no new layout.
      style.width = `${Math.round(within(shaded.end) - within(shaded.begin))}px`;
    };
    place();
    const stops = [useView, usePlayhead, useWorkspace, useLanes].map((store) => store.subscribe(place));
    return () => stops.forEach((stop) => stop());
  }, [playhead, shade]);

  return (
    <div className="marks">
      <div ref={shade} className="shade" />
      <div ref={playhead} className="playhead" data-testid="playhead" />
    </div>
  );
}
