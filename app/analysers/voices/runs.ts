import { FRAMES_PER_SECOND } from '../../signal/mel.ts';
import { SAMPLE_RATE } from '../inputs.ts';

/** Samples in a frame. */
export const HOP = SAMPLE_RATE / FRAMES_PER_SECOND;

/** Frames of 10 ms, from `from` up to `to`. */
export interface Run {
  readonly from: number;
  readonly to: number;
}

export function framesIn({ from, to }: Run): number {
  return to - from;
}

export function totalFrames(runs: readonly Run[]): number {
  return runs.reduce((total, run) => total + framesIn(run), 0);
}

/** The stretches of `within` where `holds`, with gaps of up to `bridge` frames closed. */
export function runsWhere(within: Run, holds: (frame: number) => boolean, bridge: number = 0): Run[] {
  const runs: { from: number; to: number }[] = [];
  for (let frame = within.from; frame < within.to; frame++) {
    if (!holds(frame)) continue;
    const last = runs.at(-1);
    if (last && frame - last.to <= bridge) last.to = frame + 1;
    else runs.push({ from: frame, to: frame + 1 });
  }
  return runs;
}

/** As few equal parts as keep each within `longest` frames. */
export function splitEvenly(run: Run, longest: number): Run[] {
  const count = Math.ceil(framesIn(run) / longest);
  const edge = (part: number): number => run.from + Math.round((part * framesIn(run)) / count);
  return Array.from({ length: count }, (_, part) => ({ from: edge(part), to: edge(part + 1) }));
}

/** With `frames` more on each side, as far as `within` allows. */
export function widen({ from, to }: Run, frames: number, within: Run): Run {
  return { from: Math.max(within.from, from - frames), to: Math.min(within.to, to + frames) };
}
