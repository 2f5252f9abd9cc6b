import type { Role } from '../annotation/track.ts';
import type { FileRecording, FileSegment } from './format.ts';

/** A segment as a row of a flat file. Its recording and its track are empty where the file does not say. */
export interface Entry extends FileSegment {
  readonly recording: string;
  readonly track: string;
}

export function entriesOf(recordings: readonly FileRecording[]): Entry[] {
  return recordings.flatMap(({ id, tracks }) =>
    tracks.flatMap(({ name, segments }) => segments.map((segment) => ({ recording: id, track: name, ...segment }))),
  );
}

/** Recordings and tracks come in the order of their first entries. */
export function recordingsOf(entries: readonly Entry[], role?: Role): FileRecording[] {
  return Array.from(
    Map.groupBy(entries, ({ recording }) => recording),
    ([id, own]) => ({
      id,
      tracks: Array.from(
        Map.groupBy(own, ({ track }) => track),
        ([name, rows]) => ({ name, role, segments: rows.map(({ recording: _id, track: _name, ...rest }) => rest) }),
      ),
    }),
  );
}
