import { create } from 'zustand';
import { persist } from 'zustand/middleware';

interface Wishes {
  /** Whichever was typed last holds for the next recording too. A length is in microseconds. */
  readonly size: { readonly ratio: number } | { readonly length: number };
  readonly sparesSentences: boolean;
  readonly keyFrames: number;
}

export const useWishes = create<Wishes>()(
  persist((): Wishes => ({ size: { ratio: 0.3 }, sparesSentences: true, keyFrames: 12 }), { name: 'summary' }),
);

interface SummaryState {
  readonly showsMap: boolean;
  readonly isPreviewing: boolean;
  /** The share of a summary that has been rendered. Null while none is. */
  readonly rendered: number | null;
}

export const useSummary = create<SummaryState>(() => ({ showsMap: false, isPreviewing: false, rendered: null }));

export function wishedLength(duration: number, { size }: Pick<Wishes, 'size'> = useWishes.getState()): number {
  return 'ratio' in size ? size.ratio * duration : Math.min(size.length, duration);
}
