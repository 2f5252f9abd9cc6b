import type { ReactNode } from 'react';
import { frameAt } from '#app/annotation/frames.ts';
import { micros } from '#app/annotation/time.ts';
import { thumbnailUrl } from '#app/api.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { usePlayer } from '../player/player-state.ts';
import { scrub } from './Ruler.tsx';
import { loadThumbnail } from './thumbnails.ts';
import { Tiles } from './tiles.ts';
import { part, useCanvas, type Painter } from './use-canvas.ts';
import { endOf, useView, xOf } from './view.ts';

const tiles = new Tiles(500);
const SOURCES = [useView, tiles, part(usePlayer, 'frames')];
/** Pictures are taken at fixed times, a quarter of an octave of zoom apart, so that panning and zooming reuse them. */
const STEPS_PER_OCTAVE = 4;

const paint: Painter = (context, _, height) => {
  const [view, { frames }, { recording }] = [useView.getState(), usePlayer.getState(), useWorkspace.getState()];
  tiles.forgetWishes();
  if (!recording?.media?.picture || !frames?.length) return;
  const { picture, fingerprint, duration } = recording.media;
  const tileWidth = (height * picture.width) / picture.height;
  const step = 2 ** (Math.floor(Math.log2(tileWidth * view.scale) * STEPS_PER_OCTAVE) / STEPS_PER_OCTAVE);
  const showsEveryFrame = step < 1e6 / picture.frameRate;

  const paintTile = (begin: number, end: number): void => {
    const time = micros(frames[frameAt(frames, begin)]);
    const tile = tiles.get(`${fingerprint} ${time}`, () =>
      loadThumbnail(thumbnailUrl(recording.id, { time, x: 0, y: 0, width: 1, height: 1 }), height * devicePixelRatio),
    );
    if (!tile) return;
    const left = Math.round(xOf(view, begin));
    const width = Math.min(tileWidth, Math.round(xOf(view, end)) - left - 1);
    const shown = (tile.width * width) / tileWidth;
    context.drawImage(tile, (tile.width - shown) / 2, 0, shown, tile.height, left, 0, width, height);
  };

  const last = Math.min(duration, endOf(view));
  if (showsEveryFrame) {
    for (let frame = frameAt(frames, view.begin); frames[frame] < last; frame++)
      paintTile(frames[frame], frames[frame + 1] ?? duration);
  } else {
    for (let index = Math.floor(view.begin / step); index * step < last; index++)
      paintTile(index * step, (index + 1) * step);
  }
};

/** Each picture is the frame at its left edge. */
export function Filmstrip(): ReactNode {
  return <canvas ref={useCanvas(paint, SOURCES)} className="filmstrip" onPointerDown={scrub} />;
}
