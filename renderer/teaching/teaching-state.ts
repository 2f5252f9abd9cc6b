import { create } from 'zustand';
import type { Card } from '#app/teaching/card.ts';
import type { Activity } from '#app/teaching/requests.ts';

export interface TeachingState {
  /** The model that was last taught or opened. */
  readonly card: Card | null;
  readonly activity: Activity | null;
  /** The name of the track whose proposals are being reviewed. */
  readonly track: string | null;
}

export const useTeaching = create<TeachingState>(() => ({ card: null, activity: null, track: null }));
