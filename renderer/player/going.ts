import { frameAt, stepFrames } from '#app/annotation/frames.ts';
import { micros, type Micros } from '#app/annotation/time.ts';
import { formatTime, parseTime } from '#app/annotation/timecode.ts';
import { pick } from '../controls/Picker.tsx';
import { reveal, useView } from '../timeline/view.ts';
import { usePlayer } from './player-state.ts';
import { now, pause, seek, setRate } from './transport.ts';

export const RATES = [0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4];
/** What stands in for a frame in sound: 10 ms. */
export const SOUND_STEP = 10_000;

/** Moves the playhead, and brings it into view. */
export function goTo(time: number): void {
  seek(time);
  reveal({ begin: now(), end: now() });
}

/** The next frame boundary in a direction, or a step of sound where there is none. */
export function frameBeside(time: Micros, direction: 1 | -1): Micros {
  const { frames } = usePlayer.getState();
  return (frames && stepFrames(frames, time, direction)) ?? micros(time + direction * SOUND_STEP);
}

/** Shows the frame before or after the one on screen. */
export function stepFrame(direction: 1 | -1): void {
  pause();
  const { frames } = usePlayer.getState();
  const time = now();
  if (!frames?.length) return goTo(time + direction * SOUND_STEP);
  const shown = frameAt(frames, time);
  goTo(frames[shown + direction] ?? frames[shown]);
}

export function stepRate(direction: 1 | -1): void {
  const rate = Math.abs(usePlayer.getState().rate);
  setRate(RATES[RATES.indexOf(rate) + direction] ?? rate);
}

/** A time, or a frame number after # or f. */
function readPlace(text: string): number | undefined {
  const frame = /^\s*[#f]\s*(\d+)\s*$/i.exec(text);
  const time = frame ? usePlayer.getState().frames?.[Number(frame[1])] : (parseTime(text) ?? undefined);
  return time !== undefined && time >= 0 && time <= useView.getState().length ? time : undefined;
}

export async function askWhereToGo(): Promise<void> {
  const typed = await pick({
    title: 'Go to',
    initial: formatTime(now()),
    free: true,
    hint: 'A time such as 1:23.5 or 83.5, or a frame such as #2087',
    flawIn: (text) =>
      readPlace(text) === undefined
        ? `Type a time up to ${formatTime(useView.getState().length)}, or # and a frame number.`
        : null,
  });
  if (typed !== null) goTo(readPlace(typed)!);
}
