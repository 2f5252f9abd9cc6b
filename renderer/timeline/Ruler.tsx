import type { ReactNode } from 'react';
import { frameAt } from '#app/annotation/frames.ts';
import { formatTime } from '#app/annotation/timecode.ts';
import { usePlayer } from '../player/player-state.ts';
import { seek } from '../player/transport.ts';
import { useInks } from '../shell/theme.ts';
import { dragOnTimeline, timeOfPress } from './drag.ts';
import { ticksFor } from './ticks.ts';
import { part, useCanvas, type Painter } from './use-canvas.ts';
import { endOf, useView, xOf } from './view.ts';

const SOURCES = [useView, part(usePlayer, 'frames')];
/** Frames are shaded in turn once each is this many pixels wide. */
const NARROWEST_FRAME = 8;

const paint: Painter = (context, width, height) => {
  const [view, inks, { frames }] = [useView.getState(), useInks.getState(), usePlayer.getState()];
  context.fillStyle = inks.surface;
  context.fillRect(0, 0, width, height);
  const [first, last] = frames ? [frameAt(frames, view.begin), frameAt(frames, endOf(view))] : [0, Infinity];
  if (frames && last - first < width / NARROWEST_FRAME) {
    context.fillStyle = inks.line;
    for (let frame = first - (first % 2); frame <= last; frame += 2) {
      const left = Math.round(xOf(view, frames[frame]));
      context.fillRect(left, height - 4, Math.round(xOf(view, frames[frame + 1] ?? view.length)) - left, 4);
    }
  }
  const { major, minor, decimals } = ticksFor(view.scale);
  context.fillStyle = inks.muted;
  for (let time = Math.floor(view.begin / major) * major; time < endOf(view); time += minor) {
    const [x, isMajor] = [Math.round(xOf(view, time)), time % major === 0];
    context.fillRect(x, isMajor ? 5 : height - 4, 1, height);
    if (isMajor) context.fillText(formatTime(time, decimals), x + 4, height / 2 - 1);
  }
};

/** Pressing or dragging moves the playhead. */
export function scrub(press: React.PointerEvent): void {
  if (press.button !== 0) return;
  seek(timeOfPress(press));
  dragOnTimeline(press, { move: ({ time }) => seek(time) });
}

export function Ruler(): ReactNode {
  return <canvas ref={useCanvas(paint, SOURCES)} className="ruler" onPointerDown={scrub} />;
}
