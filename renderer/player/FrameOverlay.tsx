import { useEffect, useRef, type ReactNode } from 'react';
import type { Micros } from '#app/annotation/time.ts';
import { usePlayhead } from './player-state.ts';

/** One byte for each pixel, row by row. It is stretched over the whole picture. */
export interface GreyMap {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

type Rgba = readonly [number, number, number, number];

/** Colours at even steps from level 0 to level 255. They lie on the picture, so they are the same in both themes. */
const LOOKS = {
  /** Lighter as it gets hotter, so that it reads without colour. Cold places are dimmed. */
  heat: [
    [0, 0, 20, 110],
    [90, 20, 120, 120],
    [205, 60, 80, 140],
    [250, 150, 20, 160],
    [255, 250, 170, 180],
  ],
  /** The object is left as it is and the rest is dimmed. The levels between draw a bright edge. */
  mask: [
    [0, 0, 20, 165],
    [60, 220, 255, 255],
    [60, 220, 255, 0],
  ],
} satisfies Record<string, readonly Rgba[]>;

/** The four bytes of each level's colour, as one word. */
function paletteOf(stops: readonly Rgba[]): Uint32Array {
  const bytes = Uint8ClampedArray.from({ length: 256 * 4 }, (_, at) => {
    const [place, channel] = [((at >> 2) / 255) * (stops.length - 1), at & 3];
    const [below, above] = [stops[Math.floor(place)][channel], stops[Math.ceil(place)][channel]];
    return below + (above - below) * (place % 1);
  });
  return new Uint32Array(bytes.buffer);
}

interface Props {
  readonly look: keyof typeof LOOKS;
  /** For screen readers. */
  readonly name: string;
  /** The map of the frame that begins at a time, or null for none. Pass a new function when its answers change. */
  readonly mapAt: (shown: Micros) => GreyMap | null;
}

/** A map over the picture. It is painted as each frame is presented, outside React, so the two never part. */
export function FrameOverlay({ look, name, mapAt }: Props): ReactNode {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current!;
    const palette = paletteOf(LOOKS[look]);
    const paint = (shown: Micros | null): void => {
      const map = shown === null ? null : mapAt(shown);
      canvas.hidden = !map;
      if (!map) return;
      const image = new ImageData(map.width, map.height);
      const pixels = new Uint32Array(image.data.buffer);
      for (let pixel = 0; pixel < pixels.length; pixel++) pixels[pixel] = palette[map.data[pixel]];
      if (canvas.width !== map.width) canvas.width = map.width;
      if (canvas.height !== map.height) canvas.height = map.height;
      canvas.getContext('2d')!.putImageData(image, 0, 0);
      canvas.dataset.shown = String(shown);
    };
    paint(usePlayhead.getState().shown);
    return usePlayhead.subscribe(({ shown }, before) => shown !== before.shown && paint(shown));
  }, [look, mapAt]);
  return <canvas ref={ref} className="frame-overlay" role="img" aria-label={name} hidden />;
}
