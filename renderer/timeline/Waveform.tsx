import { useEffect, useRef, type ReactNode } from 'react';
import WaveSurfer from 'wavesurfer.js';
import { span, toSeconds } from '#app/annotation/time.ts';
import { request } from '../bridge.ts';
import { usePlayer } from '../player/player-state.ts';
import { useInks } from '../shell/theme.ts';
import { envelope, excursions, fullScale } from './envelope.ts';
import { markRange } from './Marks.tsx';
import { paintWave } from './paint-wave.ts';
import { onceAFrame, part } from './use-canvas.ts';
import { endOf, useView, xOf, type View } from './view.ts';

const HEIGHT = 52;
/** Finer than this many microseconds a pixel, the stored peaks would show as steps, and samples are read instead. */
const SAMPLES_BELOW = 4000;
/** The share of the view that is drawn ahead on each side. */
const MARGIN = 0.4;
/** While zooming, the drawing is stretched by up to this factor before it is made again. */
const MOST_STRETCH = 1.6;
const SETTLE_MS = 80;

/**
 * wavesurfer.js draws a page a little wider than the view, never the whole recording, which at deep zoom would be
 * wider than an element can be. Panning slides the page, and a new one is drawn when it runs out. While the view
 * moves, that goes straight onto wavesurfer's canvas, because building its elements again takes half a frame.
 */
export function Waveform(): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const container = ref.current!;
    const cspNonce = document.querySelector<HTMLMetaElement>('meta[name=style-nonce]')!.content;

    let surface: CanvasRenderingContext2D | null = null;
    const surfer = WaveSurfer.create({
      container,
      cspNonce,
      height: HEIGHT,
      interact: false,
      cursorWidth: 0,
      renderFunction: (peaks, context) => paintWave(peaks, (surface = context)),
    });
    let page: View | null = null;
    /** Whether the page was painted in passing, and is to be drawn again when the view rests. */
    let isRough = false;
    let settling = 0;

    const show = (peaks: Float32Array[], { scale, width }: View): void => {
      surfer.options.waveColor = useInks.getState().wave;
      void surfer.load('', peaks, toSeconds(scale * width));
    };

    const drawSamples = async (asked: View): Promise<void> => {
      const { listening, peaks } = usePlayer.getState();
      if (!listening || !peaks) return;
      const samples = await request(
        'samples',
        listening,
        span(asked.begin, endOf(asked)),
        asked.scale < 200 ? 48_000 : 16_000,
      );
      if (page === asked)
        show(excursions(samples, Math.round(asked.width * devicePixelRatio), fullScale(peaks)), asked);
    };

    const draw = (isMoving: boolean): void => {
      const [view, { peaks }] = [useView.getState(), usePlayer.getState()];
      container.hidden = !peaks;
      if (!peaks) return;
      const margin = Math.round(view.width * MARGIN);
      const begin = Math.max(0, view.begin - margin * view.scale);
      const drawn = (page = { ...view, begin, width: Math.ceil(view.width) + 2 * margin });
      const columns = Math.round(drawn.width * devicePixelRatio);
      container.style.width = `${drawn.width}px`;
      const heights = [envelope(peaks, begin, (drawn.scale * drawn.width) / columns, columns)];
      isRough = isMoving && surface?.canvas.width === columns;
      if (isRough) return paintWave(heights, surface!);
      show(heights, drawn);
      if (view.scale < SAMPLES_BELOW)
        settling = window.setTimeout(() => drawSamples(drawn).catch(() => {}), SETTLE_MS / 4);
    };

    const next = onceAFrame(() => {
      const view = useView.getState();
      const stretch = page ? page.scale / view.scale : 0;
      const isCovered = page && page.begin <= view.begin && endOf(page) >= endOf(view);
      if (stretch !== 1 || !isCovered || isRough) clearTimeout(settling);
      if (!isCovered || stretch > MOST_STRETCH) draw(page !== null);
      if (!page) return;
      if (isRough || page.scale !== view.scale) settling = window.setTimeout(redraw, SETTLE_MS);
      container.style.transform = `translateX(${xOf(view, page.begin)}px) scaleX(${page.scale / view.scale})`;
    });
    const redraw = (): void => {
      page = null;
      next.ask();
    };
    next.ask();
    const stops = [useView.subscribe(next.ask), useInks.subscribe(redraw), part(usePlayer, 'peaks').subscribe(redraw)];
    return () => {
      for (const stop of [...stops, next.cancel]) stop();
      clearTimeout(settling);
      page = null;
      surfer.destroy();
    };
  }, []);

  return (
    <div className="waveform" style={{ height: HEIGHT }} onPointerDown={markRange}>
      <div ref={ref} className="waveform-page" />
    </div>
  );
}
