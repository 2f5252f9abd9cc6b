import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Theme } from '#app/api.ts';

export const PANELS = [
  'Review',
  'People',
  'Links',
  'Segments',
  'Labels',
  'History',
  'Scores',
  'Affect',
  'Summary',
] as const;

export interface Place {
  readonly recordingId: string;
  readonly trackId: number | null;
  readonly time: number;
  /** Of the view. */
  readonly begin: number;
  readonly scale: number;
}

export interface Preferences {
  readonly theme: Theme;
  /** The keys that the user has changed, by action. Null takes an action's key away. */
  readonly keys: Readonly<Record<string, string | null>>;
  /** Shares of the window. */
  readonly sizes: { readonly library: number; readonly side: number; readonly timeline: number };
  readonly panel: (typeof PANELS)[number];
  readonly filmstrip: boolean;
  readonly waveform: boolean;
  readonly spectrogram: boolean;
  readonly boxes: boolean;
  readonly snap: boolean;
  readonly annotator: string;
  /** The user's own, a word and its phones on each line. */
  readonly pronunciations: string;
  /** Where the user last was in each project, by its path. */
  readonly places: Readonly<Record<string, Place>>;
}

export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({
      theme: 'system',
      keys: {},
      sizes: { library: 0.22, side: 0.32, timeline: 0.52 },
      panel: 'Segments',
      filmstrip: true,
      waveform: true,
      spectrogram: false,
      boxes: true,
      snap: true,
      annotator: '',
      pronunciations: '',
      places: {},
    }),
    { name: 'preferences' },
  ),
);
