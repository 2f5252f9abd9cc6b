import { create } from 'zustand';
import type { FrameTimes } from '#app/annotation/frames.ts';
import { ZERO, type Micros } from '#app/annotation/time.ts';
import type { Listening, Peaks } from '#app/api.ts';

export interface DrawnPeaks extends Peaks {
  /** By how much the user has magnified the waveform. */
  readonly gain?: number;
}

export interface PlayerState {
  readonly status:
    | { readonly is: 'empty' | 'ready' }
    | { readonly is: 'loading'; readonly share: number | null }
    | { readonly is: 'failed'; readonly reason: string };
  readonly playing: boolean;
  /** Negative while shuttling backwards. */
  readonly rate: number;
  readonly loop: boolean;
  /** Null while there is no media to play. */
  readonly listening: Listening | null;
  readonly frames: FrameTimes | null;
  readonly peaks: DrawnPeaks | null;
}

export const usePlayer = create<PlayerState>(() => ({
  status: { is: 'empty' },
  playing: false,
  rate: 1,
  loop: false,
  listening: null,
  frames: null,
  peaks: null,
}));

/** Kept apart from the rest because it changes sixty times a second. */
export const usePlayhead = create<{
  readonly time: Micros;
  /** The time of the frame that is on screen, as the compositor reports it. */
  readonly shown: Micros | null;
}>(() => ({ time: ZERO, shown: null }));
