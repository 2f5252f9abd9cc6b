import { micros, type Micros } from './time.ts';
import { bisect } from './timeline.ts';

/** When each frame of a recording begins, in microseconds, as the file gives it. */
export type FrameTimes = Float64Array;

/** The number, from 0, of the frame shown at a time. */
export function frameAt(frames: FrameTimes, time: number): number {
  return Math.max(0, bisect(frames.length, (index) => frames[index] > time) - 1);
}

export function nearestFrame(frames: FrameTimes, time: number): number {
  const shown = frameAt(frames, time);
  return frames[shown + 1] - time < time - frames[shown] ? shown + 1 : shown;
}

/** The frame boundary `count` boundaries after a time, or before it. Null where there is none. */
export function stepFrames(frames: FrameTimes, time: number, count: number): Micros | null {
  const next = bisect(frames.length, (index) => (count > 0 ? frames[index] > time : frames[index] >= time));
  const target = frames[count > 0 ? next + count - 1 : next + count];
  return target === undefined ? null : micros(target);
}
