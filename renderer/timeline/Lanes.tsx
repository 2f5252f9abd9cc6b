import { useEffect, useRef, type ReactNode } from 'react';
import { SEGMENT_MENU } from '../actions/segment-actions.ts';
import { showActionMenu } from '../controls/PopupMenu.tsx';
import { typeLabel } from '../editing/labelling.ts';
import { select, useWorkspace, type Workspace } from '../editing/workspace.ts';
import { pause } from '../player/transport.ts';
import { pressOnLanes, targetOf } from './gestures.ts';
import { useLanes } from './lanes-state.ts';
import { HEADING_HEIGHT, layoutOf, ROW_HEIGHT, topOfRow } from './layout.ts';
import { paintLanes } from './paint-lanes.ts';
import { TrackHeadings } from './TrackHeadings.tsx';
import { part, useCanvas } from './use-canvas.ts';
import { useView } from './view.ts';

const SOURCES = [useView, useLanes, part(useWorkspace, 'contents', 'selection', 'trackId', 'label')];

export function Lanes(): ReactNode {
  const canvas = useCanvas(paintLanes, SOURCES);
  const scroller = useRef<HTMLDivElement>(null);
  const total = useWorkspace(({ contents }) => layoutOf(contents).at(-1)?.bottom ?? 0);

  useEffect(() => {
    const element = scroller.current!;
    const observer = new ResizeObserver(([{ contentRect }]) => useLanes.setState({ height: contentRect.height }));
    observer.observe(element);
    const stop = useWorkspace.subscribe((now, before) => {
      if (now.recording?.id !== before.recording?.id) element.scrollTop = 0;
      else if (now.trackId !== before.trackId || now.label !== before.label) revealLane(element, now);
    });
    return () => {
      observer.disconnect();
      stop();
    };
  }, []);

  return (
    <div className="lanes">
      <canvas
        ref={canvas}
        onPointerDown={(event) => event.button === 0 && pressOnLanes(event)}
        onPointerMove={showCursor}
        onDoubleClick={(event) => {
          if (!targetOf(event).hit) return;
          pause();
          void typeLabel();
        }}
        onContextMenu={(event) => {
          const { hit } = targetOf(event);
          if (!hit) return;
          if (!useWorkspace.getState().selection.includes(hit.segment)) select([hit.segment]);
          showActionMenu(event, SEGMENT_MENU);
        }}
        onWheel={({ deltaX, deltaY, ctrlKey, shiftKey, metaKey }) => {
          const isScroll = !ctrlKey && !shiftKey && !metaKey && Math.abs(deltaY) >= Math.abs(deltaX);
          if (isScroll) scroller.current!.scrollTop += deltaY;
        }}
      />
      <div
        ref={scroller}
        className="lanes-scroller"
        onScroll={({ currentTarget }) => useLanes.setState({ scrollTop: currentTarget.scrollTop })}
      >
        <TrackHeadings height={total} />
      </div>
    </div>
  );
}

function showCursor(event: React.PointerEvent<HTMLElement>): void {
  if (event.buttons) return;
  const { place, hit } = targetOf(event);
  const isOpen = place && !place.layout.track.locked;
  const cursor = hit ? (isOpen && hit.part !== 'body' ? 'ew-resize' : 'pointer') : isOpen ? 'crosshair' : '';
  event.currentTarget.style.cursor = cursor;
}

function revealLane(scroller: HTMLElement, { contents, trackId, label }: Workspace): void {
  const layout = layoutOf(contents).find(({ track }) => track.id === trackId);
  if (!layout) return;
  const lane = layout.lanes?.indexOf(label) ?? -1;
  const top = lane < 0 ? layout.top : topOfRow(layout, lane);
  const bottom = top + (lane < 0 ? HEADING_HEIGHT : ROW_HEIGHT);
  // A lane that has just been made is not in the page until React has drawn it.
  requestAnimationFrame(() => {
    const { scrollTop, height } = useLanes.getState();
    if (bottom <= scrollTop + ROW_HEIGHT / 2) scroller.scrollTop = Math.max(layout.top, top - HEADING_HEIGHT);
    else if (top >= scrollTop + height - ROW_HEIGHT / 2) scroller.scrollTop = bottom + ROW_HEIGHT - height;
  });
}
