import { useEffect, useRef, type RefObject } from 'react';
import { useInks } from '../shell/theme.ts';

export interface Source {
  subscribe(listener: () => void): () => void;
}

export type Painter = (context: CanvasRenderingContext2D, width: number, height: number) => void;

export const FONT = '500 11px "Inter Variable", system-ui, sans-serif';

/** Runs `work` in the next frame, once, however often it is asked for. */
export function onceAFrame(work: () => void): { ask(): void; cancel(): void } {
  let frame = 0;
  const run = (): void => {
    frame = 0;
    work();
  };
  return { ask: () => void (frame ||= requestAnimationFrame(run)), cancel: () => cancelAnimationFrame(frame) };
}

/** A source that speaks only when a part of a store's state changes. */
export function part<State>(
  store: { subscribe(listener: (now: State, before: State) => void): () => void },
  ...keys: (keyof State)[]
): Source {
  return {
    subscribe: (listener) =>
      store.subscribe((now, before) => keys.some((key) => now[key] !== before[key]) && listener()),
  };
}

/** How long what is beside the lanes waits after an edit: time enough to paint and store it, too short to notice. */
export const AFTER_EDIT_MS = 40;

/** A source that speaks a moment after another, and once for all that it said meanwhile. */
export function trailing(source: Source): Source {
  return {
    subscribe(listener) {
      let timer = 0;
      const speak = (): void => {
        timer = 0;
        listener();
      };
      const stop = source.subscribe(() => (timer ||= window.setTimeout(speak, AFTER_EDIT_MS)));
      return () => {
        stop();
        clearTimeout(timer);
      };
    },
  };
}

/** A canvas that is repainted, outside React, when a source changes. Both must keep their identity. */
export function useCanvas(
  paint: Painter,
  sources: readonly Source[],
  ground: 'sunken' | 'clear' = 'sunken',
): RefObject<HTMLCanvasElement | null> {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current!;
    const context = canvas.getContext('2d', { alpha: ground === 'clear' })!;
    let [width, height] = [0, 0];
    const repaint = (): void => {
      context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      context.fillStyle = useInks.getState().sunken;
      context[ground === 'clear' ? 'clearRect' : 'fillRect'](0, 0, width + 1, height + 1);
      context.font = FONT;
      context.textBaseline = 'middle';
      paint(context, width, height);
    };
    const next = onceAFrame(repaint);
    const observer = new ResizeObserver(([{ contentRect }]) => {
      ({ width, height } = contentRect);
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
      repaint();
    });
    observer.observe(canvas);
    void document.fonts.load(FONT).then(next.ask);
    const stops = [useInks, ...sources].map((source) => source.subscribe(next.ask));
    return () => {
      observer.disconnect();
      next.cancel();
      for (const stop of stops) stop();
    };
  }, [paint, sources, ground]);
  return ref;
}
