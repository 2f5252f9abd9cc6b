import type { BoxKey } from '../annotation/box.ts';
import type { Contents } from '../annotation/contents.ts';
import type { Change } from '../annotation/edit.ts';
import type { Id } from '../annotation/id.ts';
import type { Labelled, Segment } from '../annotation/segment.ts';
import type { Span } from '../annotation/time.ts';
import type { Label, Track } from '../annotation/track.ts';

/** What analysis kept of a track's first pass. */
export interface TrackEvidence {
  readonly trackId: Id;
  /** By time. Edits may since have changed, split or removed them. */
  readonly found: readonly (Labelled & { readonly id: Id; readonly view: BoxKey | null })[];
  readonly dimensions: number;
  /** A row for each of `found`: of unit length, or zero where there is none. */
  readonly vectors: Float32Array;
}

/** Another recording has given a name to someone who is like a label of this one. */
export interface Recognition {
  readonly labelId: Id;
  readonly name: string;
  readonly personId: Id | null;
  readonly similarity: number;
  /** Where they can be seen or heard under that name. */
  readonly example: Span & { readonly recordingId: string; readonly view: BoxKey | null };
}

export interface Move {
  readonly segment: Segment;
  readonly to: string;
}

/** Changes that the machine offers. They never alter a checked segment, a name or a confirmed link, and check nothing. */
export interface Proposal {
  /** "12 more segments look like Ana". */
  readonly summary: string;
  readonly moves: readonly Move[];
  /** The moves, with the labels that they add or leave empty. One step of undo. */
  readonly changes: readonly Change[];
}

interface Asked {
  /** The same whenever this question comes up again, so that it can be skipped. */
  readonly key: string;
  /** The seconds of error that its answer is expected to remove. */
  readonly gain: number;
}

export type Question = Asked &
  (
    | {
        /** "Same person?" Yes merges `label` into `other`. */
        readonly kind: 'same';
        readonly label: Label;
        readonly other: Label;
        /** A typical or checked segment of each. */
        readonly sample: Segment;
        readonly example: Segment;
      }
    | {
        /** "Who speaks here?", or "Who is this?" of a face. Yes takes the first candidate, and No says that it is someone new. */
        readonly kind: 'who';
        readonly sample: Segment;
        /** Every label that it could have, the likeliest first, with a sure example where the label has another segment. */
        readonly candidates: readonly { readonly label: Label; readonly example: Segment | null }[];
      }
    | {
        /** "Is this their voice?" */
        readonly kind: 'link';
        readonly voice: Label;
        readonly face: Label;
        /** A moment at which the voice is heard and the face is seen. */
        readonly sample: Span;
        /** Of the face. */
        readonly example: Segment;
      }
    | {
        /** "Did we miss speech here?" Yes makes an unlabelled segment, about which the next question asks. */
        readonly kind: 'speech';
        readonly track: Track;
        readonly sample: Span;
      }
  );

/** A label's text answers "who" and "speech". */
export type Answer = 'yes' | 'no' | { readonly label: string };

export interface Outlook {
  /** Of the time in the main voices and faces tracks, from 0 to 1. */
  readonly checkedShare: number;
  /** The share of that time that is estimated to be wrong still. Null with no evidence to go by. */
  readonly errorLeft: number | null;
}

/**
 * Learns from corrections. Every method works from the contents that it is given: checked segments, checked links and
 * rulings are its constraints, so it follows undo and a restart without any state of its own.
 */
export interface Reviewing {
  /** Whether a track has embeddings. Without them it can still be shown and moved by hand, but not split or regrouped. */
  knows(track: Track): boolean;
  /** Where a face or an outfit is best seen. Null for a segment without boxes. */
  viewOf(segment: Segment): BoxKey | null;
  /** A label's segments, the least typical first and the checked last. */
  gallery(contents: Contents, label: Label): Segment[];
  /** A few segments that are surely this label's, the surest first. */
  examples(contents: Contents, label: Label, count: number): Segment[];

  /** Parts a label's unchecked segments in two. Null if they cannot be parted. */
  split(contents: Contents, label: Label): Proposal | null;
  /** Clusters a track's unchecked segments afresh round the checked ones: from few groups at 0 to many at 1. */
  regroup(contents: Contents, track: Track, fineness: number): Proposal | null;
  /** What follows from the corrections so far, in the main voices, faces and costumes tracks. */
  propose(contents: Contents): Proposal | null;

  /** The question that is expected to remove most error, of those whose keys are not in `skipped`. */
  ask(contents: Contents, skipped: ReadonlySet<string>): Question | null;
  answer(contents: Contents, question: Question, answer: Answer): Change[];
  outlook(contents: Contents): Outlook;
}
