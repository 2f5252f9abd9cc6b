import type { Segment } from '#app/annotation/segment.ts';
import { lengthOf, span, type Span } from '#app/annotation/time.ts';
import { request } from '../bridge.ts';
import { goTo } from '../player/going.ts';
import { usePlayer, usePlayhead } from '../player/player-state.ts';
import { pause, playSpan } from '../player/transport.ts';
import { reveal } from '../timeline/view.ts';
import { useReview } from './review-state.ts';

/** Enough to know a voice by, in microseconds. */
const SNIPPET = 3_000_000;
const SNIPPET_RATE = 24_000;

export function snippetOf(whole: Span): Span {
  const trim = Math.max(0, lengthOf(whole) - SNIPPET) / 2;
  return span(whole.begin + trim, whole.end - trim);
}

let stopWaiting = (): void => {};

/** Plays the middle of a span, and then goes on to the next thing unless the user has taken over. */
export function playSnippet(whole: Span, then?: () => void): void {
  stopWaiting();
  const snippet = snippetOf(whole);
  reveal(snippet);
  playSpan(snippet);
  stopWaiting = usePlayer.subscribe(({ playing }) => {
    if (playing) return;
    stopWaiting();
    queueMicrotask(() => usePlayhead.getState().time === snippet.end && then?.());
  });
}

/** A face is shown at its best, and a voice is played. */
export function present(sample: Span | Segment, then?: () => void): void {
  const view = 'boxes' in sample && useReview.getState().reviewer?.viewOf(sample);
  if (!view) return playSnippet(sample, then);
  stopPlaying();
  goTo(view.time);
}

let aside: AudioContext | undefined;

export function stopPlaying(): void {
  stopWaiting();
  pause();
  void aside?.close();
  aside = undefined;
}

/** Plays an example's sound without moving the playhead or the picture, which stay on what is being asked about. */
export async function playAside(recordingId: string, whole: Span): Promise<void> {
  stopPlaying();
  const context = (aside = new AudioContext());
  const { listening } = usePlayer.getState();
  const heard = listening?.recordingId === recordingId ? listening : { recordingId, stream: 0, channel: null };
  const samples = await request('samples', heard, snippetOf(whole), SNIPPET_RATE);
  if (context !== aside || samples.length === 0) return;
  const buffer = context.createBuffer(1, samples.length, SNIPPET_RATE);
  buffer.getChannelData(0).set(samples);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
}
