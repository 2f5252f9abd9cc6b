import type { FoundTrack } from '#app/analysers/findings.ts';
import type { StoredIndexes } from '#app/analysers/links/join-indexes.ts';
import type { Edit } from '#app/annotation/edit.ts';
import type { Id } from '#app/annotation/id.ts';
import type { Annotations, Media, Recording } from '#app/annotation/recording.ts';
import type { Segment } from '#app/annotation/segment.ts';
import type { Track } from '#app/annotation/track.ts';
import type { HistoryStep, Hit, Json, LibraryEntry } from '#app/api.ts';
import type { Recognition, TrackEvidence } from '#app/review/reviewing.ts';
import { annotationsJson, tracksOf } from './annotations.ts';
import { checkRows } from './check-rows.ts';
import { Connection } from './connection.ts';
import { type Evidence, readEvidence, readFirstPass, readTrackEvidence } from './first-pass.ts';
import { type Appearance, appearancesOf, recognitionsIn } from './recognition.ts';
import { applyEdit, listHistory, travel, travelTo } from './journal.ts';
import { addRecording, findRecording, listRecording, listRecordings, removeRecording } from './recordings.ts';
import { saveFindings } from './save-findings.ts';
import { findSegments, recordingsUsing, recordingsWithProposals } from './search.ts';
import { isKept, readStoredIndex } from './stored-index.ts';

/** An open project file. Each call is one transaction, on disk when it returns, or throws a Failure and changes nothing. */
export interface Project {
  /** Absolute. */
  readonly path: string;
  /** In the order in which they were added. */
  recordings(): LibraryEntry[];
  /** Fails for an id that the project does not have. */
  recording(id: string): Recording;
  /** A file that the project knows, wherever it now lies, gives the recording that it already has. */
  addRecording(media: Media): Recording;
  /** Takes them out of the list, and deletes nothing: adding the file again brings all its annotations back. */
  removeRecordings(ids: readonly string[]): void;

  tracks(recordingId: string): Track[];
  /** Tracks by position; segments by track and time. */
  annotations(recordingId: string): Annotations;
  annotationsJson(recordingId: string): Json<Annotations>;
  /** Segments of any recording whose label or note matches. */
  find(matches: (text: string) => boolean): Hit[];
  recordingsUsing(matches: (label: string) => boolean): string[];
  /** Those whose track of this name has proposals that can be answered. */
  recordingsWithProposals(track: string): string[];

  /** Refuses an edit with an invalid row, or with a `before` that is not what is stored. */
  apply(edit: Edit): void;
  /**
   * Applies the edit that `plan` gives, once these recordings and `media` are in the library. Undo takes out again
   * the recordings that were not there.
   */
  applyTo(recordingIds: readonly string[], plan: () => Edit, media?: readonly Media[]): void;
  /** Gives the edit as applied, which is the inverse of the one undone, or null at the start of the history. */
  undo(): Edit | null;
  redo(): Edit | null;
  /** Undoes or redoes until this step is the last one done. */
  travelTo(step: number): void;
  /** Oldest first. Those undone come last. With `latest`, only so many from the end. */
  history(latest?: number): HistoryStep[];

  /**
   * Saves machine output, outside the history, and gives the tracks as saved. Each replaces the machine's earlier
   * track of its name or, if an edit has touched that one, goes beside it as "voices-2".
   */
  saveFindings(recordingId: string, tracks: readonly FoundTrack[]): Track[];
  /** A machine track's segments as they were found. Empty for any other track. */
  firstPass(trackId: Id): Segment[];
  evidence(trackId: Id): Evidence[];
  /** For each of a recording's tracks that has any. */
  trackEvidence(recordingId: string): TrackEvidence[];
  /** Who, among those named in other recordings, the unnamed voices and faces of this one are like. */
  recognitions(recordingId: string): Recognition[];
  appearancesOf(personId: Id): Appearance[];
  /** The main tracks as they now stand, with any corrections, for association. */
  indexes(recordingId: string): StoredIndexes;
  /** Whether the track is still there as a machine left it. */
  isReplaceable(recordingId: string, trackId: Id): boolean;

  /** The recordings that another connection has added or changed since the last call. Cheap enough to poll. */
  changedElsewhere(): string[];
  close(): void;
}

export function openProject(path: string, { create = false }: { readonly create?: boolean } = {}): Project {
  const connection = new Connection(path, create);
  const readChecked = <Result>(recordingId: string, work: () => Result): Result =>
    connection.read(() => {
      checkRows(connection, recordingId);
      return work();
    });
  const json = (recordingId: string): Json<Annotations> =>
    readChecked(recordingId, () => annotationsJson(connection, findRecording(connection, recordingId).id));
  return {
    path: connection.path,
    recordings: () => connection.read(() => listRecordings(connection)),
    recording: (id) => connection.read(() => findRecording(connection, id)),
    addRecording: (media) => connection.write((changed) => addRecording(connection, media, changed)),
    removeRecordings: (ids) =>
      connection.write((changed) => ids.forEach((id) => removeRecording(connection, id, changed))),
    tracks: (recordingId) => readChecked(recordingId, () => tracksOf(connection, recordingId)),
    annotations: (recordingId) => JSON.parse(json(recordingId)),
    annotationsJson: json,
    find: (matches) => connection.read(() => findSegments(connection, matches)),
    recordingsUsing: (matches) => connection.read(() => recordingsUsing(connection, matches)),
    recordingsWithProposals: (track) => connection.read(() => recordingsWithProposals(connection, track)),
    apply: (edit) => connection.write((changed) => applyEdit(connection, edit, changed)),
    applyTo: (recordingIds, plan, media = []) =>
      connection.write((changed) => {
        const listed = recordingIds.filter((id) => listRecording(connection, id, changed));
        for (const each of media) addRecording(connection, each, changed);
        applyEdit(connection, plan(), changed, listed);
      }),
    undo: () => connection.write((changed) => travel(connection, 'undo', changed)),
    redo: () => connection.write((changed) => travel(connection, 'redo', changed)),
    travelTo: (step) => connection.write((changed) => travelTo(connection, step, changed)),
    history: (latest) => connection.read(() => listHistory(connection, latest)),
    saveFindings: (recordingId, tracks) =>
      connection.write((changed) => {
        changed.add(findRecording(connection, recordingId).id);
        return saveFindings(connection, recordingId, tracks);
      }),
    firstPass: (trackId) => connection.read(() => readFirstPass(connection, trackId)),
    trackEvidence: (recordingId) =>
      readChecked(recordingId, () =>
        tracksOf(connection, recordingId).flatMap(({ id }) => readTrackEvidence(connection, id) ?? []),
      ),
    recognitions: (recordingId) => connection.read(() => recognitionsIn(connection, recordingId)),
    appearancesOf: (personId) => connection.read(() => appearancesOf(connection, personId)),
    evidence: (trackId) => connection.read(() => readEvidence(connection, trackId)),
    indexes: (recordingId) =>
      readChecked(recordingId, () => ({
        voices: readStoredIndex(connection, recordingId, 'voices'),
        faces: readStoredIndex(connection, recordingId, 'faces'),
        costumes: readStoredIndex(connection, recordingId, 'costumes'),
      })),
    isReplaceable: (recordingId, trackId) =>
      connection.read(() =>
        tracksOf(connection, recordingId).some((track) => track.id === trackId && !isKept(connection, track)),
      ),
    changedElsewhere: () => connection.changedElsewhere(),
    close: () => connection.close(),
  };
}

export function withProject<Result>(path: string, work: (project: Project) => Result): Result {
  const project = openProject(path);
  try {
    return work(project);
  } finally {
    project.close();
  }
}
