import { create } from 'zustand';
import { NO_CONTENTS, trackOf, type Contents } from '#app/annotation/contents.ts';
import type { Id } from '#app/annotation/id.ts';
import type { Segment } from '#app/annotation/segment.ts';
import type { Micros, Span } from '#app/annotation/time.ts';
import type { Track } from '#app/annotation/track.ts';
import type { LibraryEntry } from '#app/api.ts';

/** The open recording, and where the user is in it. */
export interface Workspace {
  readonly recording: LibraryEntry | null;
  readonly contents: Contents;
  readonly loaded: boolean;
  /** The last is the one most recently picked. */
  readonly selection: readonly Segment[];
  /** Where new segments go, and what they are called. */
  readonly trackId: Id | null;
  readonly label: string;
  /** The span marked for a new segment. It has no end while only its begin has been set. */
  readonly marks: { readonly begin: Micros; readonly end: Micros | null } | null;
}

function fresh(recording: LibraryEntry | null): Workspace {
  return { recording, contents: NO_CONTENTS, loaded: false, selection: [], trackId: null, label: '', marks: null };
}

export const useWorkspace = create<Workspace>(() => fresh(null));

export function resetWorkspace(recording: LibraryEntry | null): void {
  useWorkspace.setState(fresh(recording));
}

export function activeTrack({ contents, trackId }: Workspace = useWorkspace.getState()): Track | undefined {
  return trackOf(contents, trackId);
}

export function markedSpan({ marks }: Workspace = useWorkspace.getState()): Span | null {
  return marks && marks.end !== null ? { begin: marks.begin, end: marks.end } : null;
}

/** Selecting also makes the last segment's track and label the active ones. */
export function select(selection: readonly Segment[]): void {
  const last = selection.at(-1);
  useWorkspace.setState(last ? { selection, marks: null, trackId: last.trackId, label: last.label } : { selection });
}

export function activateLane(trackId: Id, label: string): void {
  useWorkspace.setState({ trackId, label, selection: [] });
}
