import type { Micros } from '../../annotation/time.ts';
import type { Size } from '../faces/areas.ts';

/** Two small pictures of one byte a pixel. They hold until the next frame that was cut. */
export interface CutFrame {
  readonly begin: Micros;
  /** 255 on the object, and 0 off it. */
  readonly mask: Uint8Array;
  readonly coherence: Uint8Array;
}

export interface CutGroup extends Size {
  readonly frames: readonly CutFrame[];
}

export function cutFrameAt({ frames }: CutGroup, time: number): CutFrame | undefined {
  return frames.findLast(({ begin }) => begin <= time);
}
