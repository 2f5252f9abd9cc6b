import { timelineOf, vocabularyOf, type Contents } from '../annotation/contents.ts';
import type { Media } from '../annotation/recording.ts';
import { lengthOf, support } from '../annotation/time.ts';
import type { Label, Track } from '../annotation/track.ts';
import { without } from '../scoring/regions.ts';
import { isBareShot, isProposal } from './proposals.ts';
import type { Source } from './subject.ts';

/** What people have said of one file. A group is empty unless they named one, and an end may be infinite. */
export type Known = Pick<Source, 'examples' | 'background' | 'ratings' | 'traces'>;

export const NOTHING_KNOWN: Known = { examples: [], background: [], ratings: [], traces: [] };

export interface LessonFile extends Known {
  readonly path: string;
  /** What a project knows of it, and the sound stream that is heard there. */
  readonly media?: Media;
  readonly stream?: number;
}

export type LabelLook = Pick<Label, 'text' | 'colour' | 'key'>;

/** All that there is to learn from, before any media is opened. */
export interface Lesson {
  /** The name of the track that it comes from, if there was one. */
  readonly track: string | null;
  readonly vocabulary: readonly LabelLook[];
  readonly files: readonly LessonFile[];
  /** A sentence for each thing that was left out. */
  readonly notes: readonly string[];
}

/** Checked segments are examples, and only time marked as empty is background. A proposal is never an example. */
export function knownOn(contents: Contents, track: Track, takesUnchecked: boolean = false): Known {
  const segments = timelineOf(contents, track.id).segments.filter(
    (segment) => !isProposal(segment) && !isBareShot(segment),
  );
  return {
    ...NOTHING_KNOWN,
    examples: segments
      .filter((segment) => (segment.checked || takesUnchecked) && segment.label.trim() !== '' && lengthOf(segment) > 0)
      .map(({ begin, end, label }) => ({ begin, end, label, group: '' })),
    background: without(support(track.silences ?? []), segments).map((span) => ({ ...span, group: '' })),
  };
}

export function looksOn(contents: Contents, track: Track): LabelLook[] {
  return vocabularyOf(contents, track.id).map(({ text, colour, key }) => ({ text, colour, key }));
}

export function teachesAnything({ examples, background, ratings, traces }: Known): boolean {
  return examples.length + background.length + ratings.length + traces.length > 0;
}
