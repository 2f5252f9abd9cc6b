import { create } from 'zustand';
import type { Id } from '#app/annotation/id.ts';
import type { Segment } from '#app/annotation/segment.ts';
import type { Outlook, Proposal, Question, Recognition, Reviewing } from '#app/review/reviewing.ts';
import type { TaughtQuestion } from '#app/teaching/questions.ts';

/** "Is this Ana, from another recording?" */
export type Suggestion = Recognition & { readonly kind: 'known'; readonly key: string };

export interface ReviewState {
  /** Null until the open recording's evidence has been read. */
  readonly reviewer: Reviewing | null;
  readonly recognitions: readonly Recognition[];
  /** Asked only while the Review panel is shown. */
  readonly question: Question | Suggestion | TaughtQuestion | null;
  /** The taught proposal that was last asked about, as it was proposed. */
  readonly unanswered: Segment | undefined;
  readonly skipped: ReadonlySet<string>;
  readonly outlook: Outlook | null;
  readonly proposal: Proposal | null;
  readonly isPreviewing: boolean;
  /** The label whose gallery is open in the People panel. */
  readonly galleryOf: Id | null;
}

export const NO_REVIEW: ReviewState = {
  reviewer: null,
  recognitions: [],
  question: null,
  unanswered: undefined,
  skipped: new Set(),
  outlook: null,
  proposal: null,
  isPreviewing: false,
  galleryOf: null,
};

export const useReview = create<ReviewState>(() => NO_REVIEW);
