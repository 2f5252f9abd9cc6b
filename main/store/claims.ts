import type { Change } from '#app/annotation/edit.ts';
import type { Id } from '#app/annotation/id.ts';
import { mainTrack } from '#app/annotation/main-track.ts';
import { tracksOf } from './annotations.ts';
import type { Connection } from './connection.ts';

/**
 * What a step of the journal can depend on. Analysis leaves alone all that is claimed, which keeps people's work
 * and lets every step be undone and redone whatever was analysed in between.
 */
export const subjects = {
  track: (id: Id): string => `track ${id}`,
  /** Undo may bring back a track of this name. */
  trackName: (recordingId: string, name: string): string => `name ${JSON.stringify([recordingId, name])}`,
  label: (id: Id): string => `label ${id}`,
  person: (id: Id): string => `person ${id}`,
  /** Undo or redo may remove this person, so nothing more may come to refer to them. */
  personExists: (id: Id): string => `exists ${id}`,
  /** The step put this recording in the library, and undo takes it out again. */
  listing: (recordingId: string): string => `listed ${recordingId}`,
  /** Someone has ruled on whose voice this is. */
  voice: (recordingId: string, voice: string): string => `voice ${JSON.stringify([recordingId, voice])}`,
};

export function isClaimed(connection: Connection, subject: string): boolean {
  return connection.column('SELECT 1 FROM claims WHERE subject = ? LIMIT 1', subject).length > 0;
}

/** Claims a subject for work that was done in another project. Step 0 holds these, and is no part of the history. */
export function claimForGood(connection: Connection, subject: string): void {
  connection.run("INSERT OR IGNORE INTO journal VALUES (0, 'Merged', NULL, 0, -1, '[]')");
  connection.run('INSERT OR IGNORE INTO claims VALUES (?, 0)', subject);
}

export interface Reach {
  readonly subjects: Set<string>;
  readonly recordings: Set<string>;
}

/** Adds what a change depends on, and the recordings that it shows in. Call it just before the change is made. */
export function extendReach(connection: Connection, change: Change, reach: Reach): void {
  const claim = (subject: string): void => void reach.subjects.add(subject);
  const claimTrack = (id: Id): void => {
    if (reach.subjects.has(subjects.track(id))) return;
    claim(subjects.track(id));
    for (const each of connection.column<string>('SELECT recordingId FROM tracks WHERE id = ?', id)) {
      reach.recordings.add(each);
    }
  };

  for (const side of ['before', 'after'] as const) {
    if (!change[side]) continue;
    switch (change.table) {
      case 'tracks': {
        const { id, recordingId, name } = change[side]!;
        claim(subjects.track(id));
        claim(subjects.trackName(recordingId, name));
        reach.recordings.add(recordingId);
        break;
      }
      case 'segments':
      case 'pieces':
        claimTrack(change[side]!.trackId);
        break;
      case 'labels': {
        const { id, trackId, personId } = change[side]!;
        claimTrack(trackId);
        claim(subjects.label(id));
        if (personId !== null) claim(subjects.person(personId));
        break;
      }
      case 'links': {
        // A link names its ends by text, which would mean other people in a new pass.
        const { recordingId, voice } = change[side]!;
        const tracks = tracksOf(connection, recordingId);
        for (const track of [mainTrack(tracks, 'voices'), mainTrack(tracks, 'faces')]) if (track) claimTrack(track.id);
        claim(subjects.voice(recordingId, voice));
        reach.recordings.add(recordingId);
        break;
      }
      case 'people': {
        // A name holds only as long as the labels that it was given to.
        const { id } = change[side]!;
        connection.column<Id>('SELECT trackId FROM labels WHERE personId = ?', id).forEach(claimTrack);
        claim(subjects.person(id));
        if (!change.before || !change.after) claim(subjects.personExists(id));
      }
    }
  }
}
