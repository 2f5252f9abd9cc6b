import type { Comparison, Lines } from '../analysers/talking-head/comparison.ts';
import type { Card } from './card.ts';
import type { Wishes } from './subject.ts';

/** What the tracks of one name have to teach, across the project. */
export interface Survey {
  readonly labels: readonly { readonly text: string; readonly examples: number }[];
  readonly backgroundSeconds: number;
  readonly recordings: number;
  /** The recordings that have examples, and whose media are missing. */
  readonly unusable: readonly string[];
  /** Labelled segments that are no examples, because nobody has checked them. */
  readonly unchecked: number;
}

export interface Activity {
  /** "Teaching", "Proposing in ep01 (2 of 9)". */
  readonly name: string;
  readonly share: number;
}

export interface Learnt {
  readonly card: Card;
  /** A sentence for each thing that was left out. */
  readonly notes: readonly string[];
}

export interface Proposed {
  /** How many proposals each recording that was done now has. */
  readonly counts: readonly { readonly recordingId: string; readonly count: number }[];
  /** A sentence for each recording that failed, and each thing that was left out. */
  readonly notes: readonly string[];
}

/** What the window may ask about teaching. The model that was last taught or opened is the one in hand. */
export interface TeachingRequests {
  surveyTrack(track: string): Survey;
  /** Null if it was cancelled. */
  teach(subject: string, track: string, pronunciations?: string): Learnt | null;
  /** Applies the model in hand. Cancelling keeps the recordings that are done. */
  propose(recordingIds: readonly string[], track: string, wishes?: Wishes): Proposed;
  /** With a talking head in hand. Null if it was cancelled. */
  compareHead(lines: Lines): Comparison | null;
  saveHeadVideo(lines: Lines): string | null;
  cancelTeaching(): void;
  /** In the library's order. */
  recordingsWithProposals(track: string): readonly string[];
  /** Ask for a file. Null if the user cancels. */
  saveModel(): string | null;
  openModel(): Card | null;
}
