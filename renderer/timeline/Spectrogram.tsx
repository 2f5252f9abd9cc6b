import type { ReactNode } from 'react';
import { span } from '#app/annotation/time.ts';
import type { Listening } from '#app/api.ts';
import { request } from '../bridge.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { usePlayer } from '../player/player-state.ts';
import { useInks } from '../shell/theme.ts';
import { fullScale } from './envelope.ts';
import { markRange } from './Marks.tsx';
import { pixelFrom } from './pixels.ts';
import { Tiles } from './tiles.ts';
import { part, useCanvas, type Painter } from './use-canvas.ts';
import { clamp, endOf, useView, xOf } from './view.ts';

const tiles = new Tiles(160);
const SOURCES = [useView, tiles, part(usePlayer, 'peaks')];
const TILE_COLUMNS = 256;
/** A column lasts 2^level microseconds: from a quarter of a millisecond to a quarter of a second. */
const [FINEST_LEVEL, COARSEST_LEVEL] = [8, 18];
/** The decibels that the colours cover, and how far below the waveform's peaks the loudest bins of speech lie. */
const [RANGE_DB, HEADROOM_DB] = [65, 14];
/** Dark to light through purple and orange, so that lightness alone carries the level. */
const RAMP = [
  [6, 6, 14],
  [44, 17, 84],
  [122, 32, 112],
  [204, 66, 88],
  [250, 148, 72],
  [252, 248, 190],
];
const SHADES = Uint32Array.from({ length: 256 }, (_, shade) => {
  const place = (shade / 256) * (RAMP.length - 1);
  const [low, high] = RAMP.slice(Math.floor(place));
  return pixelFrom(low.map((level, channel) => level + (high[channel] - level) * (place % 1)));
});

async function makeTile(listening: Listening, level: number, index: number, peak: number): Promise<ImageBitmap> {
  const length = TILE_COLUMNS * 2 ** level;
  const { bins, decibels } = await request(
    'spectrogram',
    listening,
    span(index * length, (index + 1) * length),
    TILE_COLUMNS,
  );
  const image = new ImageData(TILE_COLUMNS, bins);
  const quietest = 20 * Math.log10(peak) - HEADROOM_DB - RANGE_DB;
  const pixels = new Uint32Array(image.data.buffer);
  for (let cell = 0; cell < decibels.length; cell++) {
    const shade = Math.floor(clamp((decibels[cell] - quietest) / RANGE_DB, 0, 1) * (SHADES.length - 1));
    pixels[(bins - 1 - (cell % bins)) * TILE_COLUMNS + Math.floor(cell / bins)] = SHADES[shade];
  }
  return createImageBitmap(image);
}

const paint: Painter = (context, width, height) => {
  const [view, { listening, peaks }, { recording }] = [
    useView.getState(),
    usePlayer.getState(),
    useWorkspace.getState(),
  ];
  tiles.forgetWishes();
  if (!listening || !peaks) return;
  const wanted = Math.max(FINEST_LEVEL, Math.round(Math.log2(view.scale)));
  if (wanted > COARSEST_LEVEL) {
    const text = 'Zoom in to see the spectrogram';
    context.fillStyle = useInks.getState().muted;
    return context.fillText(text, (width - context.measureText(text).width) / 2, height / 2);
  }
  const keyOf = (level: number, index: number): string =>
    [recording?.media?.fingerprint, listening.stream, listening.channel, level, index].join();
  // Tiles from the zoom levels on either side fill in until the right ones come.
  for (const level of [wanted + 1, wanted - 1, wanted]) {
    const length = TILE_COLUMNS * 2 ** level;
    for (let index = Math.floor(view.begin / length); index * length < endOf(view); index++) {
      if (level !== wanted && tiles.get(keyOf(wanted, Math.floor(index * 2 ** (level - wanted))))) continue;
      const tile = tiles.get(
        keyOf(level, index),
        level === wanted ? () => makeTile(listening, level, index, fullScale(peaks)) : undefined,
      );
      const left = Math.round(xOf(view, index * length));
      if (tile) context.drawImage(tile, left, 0, Math.round(xOf(view, (index + 1) * length)) - left, height);
    }
  }
};

export function Spectrogram(): ReactNode {
  return <canvas ref={useCanvas(paint, SOURCES)} className="spectrogram" onPointerDown={markRange} />;
}
