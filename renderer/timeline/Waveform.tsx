import { useEffect, useRef, type ReactNode } from 'react';
import WaveSurfer from 'wavesurfer.js';
import { lengthOf, span, toSeconds, type Span } from '#app/annotation/time.ts';
import type { Listening, Peaks } from '#app/api.ts';
import { request } from '../bridge.ts';
import { usePlayer } from '../player/player-state.ts';
import { useInks } from '../shell/theme.ts';
import { envelope, excursions, fullScale } from './envelope.ts';
import { markRange } from './Marks.tsx';
import { paintWave } from './paint-wave.ts';
import { onceAFrame, part } from './use-canvas.ts';
import { endOf, useView, type View } from './view.ts';

const HEIGHT = 52;
/** Finer than this many microseconds a pixel, the stored peaks would show as steps, and samples are read instead. */
const SAMPLES_BELOW = 4000;
/** The share of the view whose samples are read ahead on each side. */
const MARGIN = 0.4;
const SETTLE_MS = 80;

/** The samples under a view and a little beyond it. */
interface Excerpt extends Span {
  readonly samples: Float32Array;
  readonly peaks: Peaks;
}

function covers(excerpt: Excerpt | null, view: View, peaks: Peaks): excerpt is Excerpt {
  return excerpt?.peaks === peaks && excerpt.begin <= view.begin && excerpt.end >= endOf(view);
}

function heightsOf(view: View, peaks: Peaks, excerpt: Excerpt | null): Float32Array[] {
  const columns = Math.round(view.width * devicePixelRatio);
  if (view.scale >= SAMPLES_BELOW || !covers(excerpt, view, peaks))
    return [envelope(peaks, view.begin, (view.scale * view.width) / columns, columns)];
  const indexAt = (time: number): number =>
    Math.round((excerpt.samples.length * (time - excerpt.begin)) / lengthOf(excerpt));
  return excursions(excerpt.samples.subarray(indexAt(view.begin), indexAt(endOf(view))), columns, fullScale(peaks));
}

async function readExcerpt(view: View, listening: Listening, peaks: Peaks): Promise<Excerpt> {
  const margin = MARGIN * view.width * view.scale;
  const wanted = span(Math.max(0, view.begin - margin), endOf(view) + margin);
  return { ...wanted, peaks, samples: await request('samples', listening, wanted, view.scale < 200 ? 48_000 : 16_000) };
}

/**
 * wavesurfer.js is given what is in view, never the whole recording, which at deep zoom would be wider than an element
 * can be. While the view moves, its canvas is painted in place, because building its elements again takes half a frame.
 */
export function Waveform(): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const container = ref.current!;
    let [surface, excerpt]: [CanvasRenderingContext2D | null, Excerpt | null] = [null, null];
    let [settling, isWanted] = [0, true];
    const surfer = WaveSurfer.create({
      container,
      cspNonce: document.querySelector<HTMLMetaElement>('meta[name=style-nonce]')!.content,
      height: HEIGHT,
      interact: false,
      cursorWidth: 0,
      renderFunction: (heights, context) => paintWave(heights, (surface = context)),
    });

    const settle = async (): Promise<void> => {
      const [view, { listening, peaks }] = [useView.getState(), usePlayer.getState()];
      if (listening && peaks && view.scale < SAMPLES_BELOW)
        excerpt = await readExcerpt(view, listening, peaks).catch(() => null);
      if (isWanted) (view === useView.getState() ? draw : move.ask)();
    };
    const settleSoon = (): void => {
      clearTimeout(settling);
      settling = window.setTimeout(settle, SETTLE_MS);
    };
    const draw = (): void => {
      const [view, { peaks }] = [useView.getState(), usePlayer.getState()];
      container.hidden = !peaks;
      surfer.options.waveColor = useInks.getState().wave;
      if (peaks) void surfer.load('', heightsOf(view, peaks, excerpt), toSeconds(view.scale * view.width));
    };
    const move = onceAFrame(() => {
      const { peaks } = usePlayer.getState();
      if (surface && peaks) paintWave(heightsOf(useView.getState(), peaks, excerpt), surface);
      settleSoon();
    });
    const redraw = onceAFrame(() => {
      draw();
      if (useView.getState().scale < SAMPLES_BELOW) settleSoon();
    });

    redraw.ask();
    const stops = [
      useView.subscribe(move.ask),
      useInks.subscribe(redraw.ask),
      part(usePlayer, 'peaks').subscribe(redraw.ask),
    ];
    return () => {
      for (const stop of [...stops, move.cancel, redraw.cancel]) stop();
      clearTimeout(settling);
      isWanted = false;
      surfer.destroy();
    };
  }, []);

  return (
    <div className="waveform" style={{ height: HEIGHT }} onPointerDown={markRange}>
      <div ref={ref} className="waveform-page" />
    </div>
  );
}
