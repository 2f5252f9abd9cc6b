import type { Id } from '#app/annotation/id.ts';
import type { Annotations } from '#app/annotation/recording.ts';
import type { Track } from '#app/annotation/track.ts';
import type { Json } from '#app/api.ts';
import type { Connection } from './connection.ts';
import { selectJson, selectRows } from './rows.ts';

const TRACKS = 'WHERE recordingId = ? ORDER BY position, id';
export const IN_RECORDING = 'trackId IN (SELECT id FROM tracks WHERE recordingId = ?)';

export function tracksOf(connection: Connection, recordingId: string): Track[] {
  return selectRows(connection, 'tracks', TRACKS, recordingId);
}

export function annotationsJson(connection: Connection, recordingId: string): Json<Annotations> {
  const trackIds = connection.column<Id>(`SELECT id FROM tracks ${TRACKS}`, recordingId);
  const tied = `WHERE id IN (SELECT personId FROM labels WHERE ${IN_RECORDING}) ORDER BY id`;
  const lists: Record<keyof Annotations, string[]> = {
    tracks: selectJson(connection, 'tracks', TRACKS, recordingId),
    labels: trackIds.flatMap((id) => selectJson(connection, 'labels', 'WHERE trackId = ? ORDER BY id', id)),
    segments: trackIds.flatMap((id) =>
      selectJson(connection, 'segments', 'WHERE trackId = ? ORDER BY "begin", "end", id', id),
    ),
    pieces: trackIds.flatMap((id) => selectJson(connection, 'pieces', 'WHERE trackId = ? ORDER BY "first"', id)),
    links: selectJson(connection, 'links', 'WHERE recordingId = ? ORDER BY id', recordingId),
    people: selectJson(connection, 'people', tied, recordingId),
  };
  const members = Object.entries(lists).map(([table, rows]) => `"${table}":[${rows.join()}]`);
  return `{${members.join()}}`;
}
