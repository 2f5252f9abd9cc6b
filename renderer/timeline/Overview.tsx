import { useEffect, useRef, type ReactNode } from 'react';
import { timelineOf } from '#app/annotation/contents.ts';
import { followPointer } from '../controls/pointer.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { usePlayer, usePlayhead } from '../player/player-state.ts';
import { useInks } from '../shell/theme.ts';
import { envelope } from './envelope.ts';
import { part, trailing, useCanvas, type Painter } from './use-canvas.ts';
import { centreOn, endOf, useView } from './view.ts';

const SOURCES = [
  part(useView, 'length'),
  part(usePlayer, 'peaks'),
  trailing(part(useWorkspace, 'contents', 'trackId')),
];
const FRAME_SOURCES = [useView];
const STRIP_HEIGHT = 4;
const NARROWEST_FRAME = 5;
const [EMPTY, CHECKED, UNCHECKED] = [0, 1, 2];

const paint: Painter = (context, width, height) => {
  const [{ length }, inks, { peaks }] = [useView.getState(), useInks.getState(), usePlayer.getState()];
  const { contents, trackId } = useWorkspace.getState();
  const [columns, floor] = [Math.ceil(width), height - STRIP_HEIGHT];
  if (peaks) {
    const heights = envelope(peaks, 0, (2 * length) / width, Math.ceil(columns / 2));
    context.fillStyle = inks.line;
    heights.forEach((share, bar) => context.fillRect(2 * bar, floor, 2, -Math.round(share * (floor - 2))));
  }

  // A column counts as checked only if all that it holds is.
  const states = new Uint8Array(columns);
  for (const { begin, end, checked } of trackId === null ? [] : timelineOf(contents, trackId).segments) {
    const [state, last] = [checked ? CHECKED : UNCHECKED, Math.min(columns - 1, (end / length) * width)];
    for (let column = Math.floor((begin / length) * width); column <= last; column++) {
      if (states[column] < state) states[column] = state;
    }
  }
  for (let left = 0, right = 1; left < columns; right++) {
    if (states[right] === states[left]) continue;
    context.fillStyle = states[left] === CHECKED ? inks.accent : inks.muted;
    if (states[left] !== EMPTY) context.fillRect(left, floor + 1, right - left, STRIP_HEIGHT);
    context.globalAlpha = 0.25;
    if (states[left] === CHECKED) context.fillRect(left, 0, right - left, floor);
    context.globalAlpha = 1;
    left = right;
  }
};

/** On a canvas of its own, because moving an element would have Chromium sort the whole page into layers again. */
const paintFrame: Painter = (context, width, height) => {
  const view = useView.getState();
  const at = (time: number): number => Math.round((time / view.length) * width);
  context.strokeStyle = useInks.getState().text;
  context.beginPath();
  context.roundRect(
    at(view.begin) + 0.5,
    0.5,
    Math.max(NARROWEST_FRAME, at(endOf(view) - view.begin)) - 1,
    height - 1,
    3,
  );
  context.stroke();
};

/** The whole recording, with the checked part of the active track shaded and a frame round what is in view. */
export function Overview(): ReactNode {
  const playhead = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const place = (): void => {
      const { length, width } = useView.getState();
      playhead.current!.style.translate = `${Math.round((usePlayhead.getState().time / length) * width)}px`;
    };
    place();
    const stops = [part(useView, 'length', 'width').subscribe(place), usePlayhead.subscribe(place)];
    return () => stops.forEach((stop) => stop());
  }, []);

  return (
    <div className="overview" onPointerDown={dragFrame}>
      <canvas ref={useCanvas(paint, SOURCES)} />
      <canvas ref={useCanvas(paintFrame, FRAME_SOURCES, 'clear')} className="overview-frame" />
      <div ref={playhead} className="playhead" />
    </div>
  );
}

function dragFrame(press: React.PointerEvent): void {
  const { left, width } = press.currentTarget.getBoundingClientRect();
  const view = useView.getState();
  const timeOf = ({ clientX }: { clientX: number }): number => ((clientX - left) / width) * view.length;
  const isOnFrame = timeOf(press) >= view.begin && timeOf(press) <= endOf(view);
  const grip = isOnFrame ? timeOf(press) - (view.begin + endOf(view)) / 2 : 0;
  centreOn(timeOf(press) - grip);
  followPointer(press, { move: (event) => centreOn(timeOf(event) - grip) });
}
