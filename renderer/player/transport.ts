import { nearestFrame } from '#app/annotation/frames.ts';
import { fromSeconds, micros, toSeconds, ZERO, type Micros, type Span } from '#app/annotation/time.ts';
import type { Playback } from '#app/api.ts';
import { clamp, followPlayhead, useView } from '../timeline/view.ts';
import { mediaElement } from './media-element.ts';
import { usePlayer, usePlayhead } from './player-state.ts';

/** Seeking to a frame's exact time can round into the frame before, so the element is sent this much further. */
const SEEK_LEAD = 200;

let offset: Micros = ZERO;
/** The span being played, at whose end playback stops or loops. */
let bounds: Span | null = null;
/** Whether the playhead has moved on while the element was still seeking. */
let seekIsOwed = false;
let frameRequest = 0;
let stopTimer = 0;

export function isReady(): boolean {
  return usePlayer.getState().status.is === 'ready';
}

function isRunningForwards(): boolean {
  const { playing, rate } = usePlayer.getState();
  return playing && rate > 0;
}

/** The playhead at this instant. At rest it is exactly where it was put. */
export function now(): Micros {
  if (!isRunningForwards() || mediaElement().video.seeking) return usePlayhead.getState().time;
  return micros(Math.max(0, fromSeconds(mediaElement().video.currentTime) - offset));
}

/** Wires the player's events. Call it once. */
export function startTransport(): void {
  const { player, video } = mediaElement();
  const onFrame: VideoFrameRequestCallback = (_, { mediaTime }) => {
    const { frames } = usePlayer.getState();
    const time = fromSeconds(mediaTime) - offset;
    usePlayhead.setState({ shown: micros(frames?.length ? frames[nearestFrame(frames, time)] : time) });
    video.requestVideoFrameCallback(onFrame);
  };
  video.requestVideoFrameCallback(onFrame);
  player.on('seeked', () => seekIsOwed && seekElement());
  player.on('ended', () => isRunningForwards() && reachEnd());
  player.on('loadedmetadata', () => {
    usePlayer.setState({ status: { is: 'ready' } });
    seekElement();
  });
}

export function setSource(playback: Playback | null): void {
  const { player, video } = mediaElement();
  offset = playback?.offset ?? ZERO;
  usePlayhead.setState({ shown: null });
  // The type only chooses video.js's HTML5 engine. The browser tells the format from the bytes.
  if (playback) return void player.src({ src: playback.url, type: 'video/mp4' });
  video.removeAttribute('src');
  video.load();
}

function seekElement(): void {
  seekIsOwed = false;
  mediaElement().video.currentTime = toSeconds(usePlayhead.getState().time + offset + SEEK_LEAD);
}

const seekListeners = new Set<() => void>();

/** Calls back just before the playhead jumps. */
export function onSeek(listener: () => void): () => void {
  seekListeners.add(listener);
  return () => seekListeners.delete(listener);
}

function moveTo(time: number): void {
  for (const listener of seekListeners) listener();
  usePlayhead.setState({ time: micros(clamp(time, 0, useView.getState().length)) });
  if (!isReady()) return;
  // A new seek abandons the one under way, so scrubbing would show no picture until it stopped.
  if (mediaElement().video.seeking && !isRunningForwards()) seekIsOwed = true;
  else seekElement();
}

export function seek(time: number): void {
  bounds = null;
  moveTo(time);
}

export function play(): void {
  if (!isReady()) return;
  if (usePlayer.getState().rate < 0) setRate(1);
  bounds = null;
  if (mediaElement().video.ended) moveTo(0);
  run();
}

export function playSpan(span: Span): void {
  if (usePlayer.getState().rate < 0) setRate(1);
  seek(span.begin);
  if (!isReady()) return;
  bounds = span;
  run();
}

export function isPlayingSpan(): boolean {
  return bounds !== null;
}

export function pause(): void {
  if (!usePlayer.getState().playing) return;
  const time = now();
  usePlayhead.setState({ time });
  halt();
  // The picture runs a little ahead of or behind the clock, so it is put back on the playhead's frame.
  moveTo(time);
}

function halt(): void {
  mediaElement().player.pause();
  cancelAnimationFrame(frameRequest);
  clearTimeout(stopTimer);
  bounds = null;
  usePlayer.setState(({ rate }) => ({ playing: false, rate: rate < 0 ? 1 : rate }));
}

/** A negative rate runs backwards, without sound. */
export function setRate(rate: number): void {
  const { playing, rate: before } = usePlayer.getState();
  const turns = rate < 0 !== before < 0;
  if (turns) pause();
  usePlayer.setState({ rate });
  if (rate < 0 || (turns && playing)) run();
  else mediaElement().player.playbackRate(rate);
}

function run(): void {
  const { player } = mediaElement();
  const { rate } = usePlayer.getState();
  if (rate > 0) {
    if (seekIsOwed) seekElement();
    player.playbackRate(rate);
    // A pause before playback has begun rejects this promise, which is no fault.
    player.play()?.catch(() => {});
  }
  usePlayer.setState({ playing: true });
  cancelAnimationFrame(frameRequest);
  tick(performance.now());
}

function tick(last: number): void {
  frameRequest = requestAnimationFrame((instant) => {
    const [{ rate }, before] = [usePlayer.getState(), usePlayhead.getState().time];
    tick(instant);
    if (rate < 0) moveTo(before + Math.max(0, instant - last) * 1000 * rate);
    else usePlayhead.setState({ time: now() });
    followPlayhead(before, usePlayhead.getState().time);
    if (rate < 0 && before === 0) pause();
    else watchBounds();
  });
}

/** A timer stops playback between screen frames, so that no sound from beyond the span is heard. */
function watchBounds(): void {
  clearTimeout(stopTimer);
  if (!bounds || mediaElement().video.seeking) return;
  const millisecondsLeft = (bounds.end - now()) / 1000 / usePlayer.getState().rate;
  if (millisecondsLeft < 1) reachEnd();
  else stopTimer = window.setTimeout(watchBounds, millisecondsLeft);
}

function reachEnd(): void {
  const span = bounds;
  if (!usePlayer.getState().loop) {
    const end = Math.min(span?.end ?? Infinity, mediaElement().video.ended ? now() : Infinity);
    halt();
    return moveTo(end);
  }
  moveTo(span?.begin ?? 0);
  run();
}
