import { toSeconds, type Span } from '../../annotation/time.ts';
import type { Size } from '../faces/areas.ts';
import type { Picture } from '../inputs.ts';

/** A recording in which any moment can be reached. */
export interface Scene {
  readonly picture: Picture;
  /** The samples of a span, mono at the analysers' rate. Outside the sound they are zero. */
  hear(span: Span): Promise<Float32Array>;
}

/** Whole multiples of `grain` in the picture's proportions, with about `area` pixels or else as many as it has. */
export function workingSize({ width, height }: Size, area: number, grain: number = 1): Size {
  const scale = Math.min(1, Math.sqrt(area / (width * height)));
  const fitted = (side: number): number => grain * Math.max(2, Math.round((side * scale) / grain));
  return { width: fitted(width), height: fitted(height) };
}

/** Ticks a second. Every frame of a picture of up to 30 a second holds one. */
const TICK_RATE = 32;

/** Whether a frame is one of those that are read. Of a fast picture only some are, and the same wherever reading starts. */
export function isRead({ begin, end }: Span): boolean {
  return Math.ceil(toSeconds(begin * TICK_RATE)) < toSeconds(end * TICK_RATE);
}
