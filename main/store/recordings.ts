import { parse, relative, sep } from 'node:path';
import type { Media, Recording } from '#app/annotation/recording.ts';
import { uniqueName } from '#app/annotation/unique-name.ts';
import type { LibraryEntry } from '#app/api.ts';
import { Failure } from '#app/failure.ts';
import { TAUGHT_ENGINE } from '#app/teaching/propose.ts';
import { checkedInfo } from './check-rows.ts';
import { subjects } from './claims.ts';
import type { Connection } from './connection.ts';
import { isOrdinaryFile, placeOfMedia, trustPlace } from './media-place.ts';

interface Stored {
  readonly id: string;
  readonly path: string | null;
  readonly fingerprint: string | null;
  readonly info: string;
}

type Listed = Stored & Record<'overwritten' | 'analysed' | 'segments' | 'checked', number>;

function recordingFrom(connection: Connection, { id, path, fingerprint, info }: Stored): Recording {
  if (path === null) return { id, media: null };
  return {
    id,
    media: {
      ...checkedInfo(connection, id, info),
      path: placeOfMedia(connection.folder, path),
      fingerprint: fingerprint ?? '',
    },
  };
}

export function findRecording(connection: Connection, id: string): Recording {
  const [stored] = connection.rows<Stored>('SELECT * FROM recordings WHERE id = ?', id);
  if (!stored) throw new Failure(`${connection.path} has no recording named "${id}".`);
  return recordingFrom(connection, stored);
}

export function listRecordings(connection: Connection): LibraryEntry[] {
  const listed = connection.rows<Listed>(`
    SELECT recordings.*,
      total(iif(json_valid(origin), origin ->> 'by' = 'analyser' AND origin ->> 'engine' != '${TAUGHT_ENGINE}' AND role != 'other', 0)) AS analysed,
      total(tallies.segments) AS segments, total(tallies.checked) AS checked
    FROM recordings
      LEFT JOIN tracks ON recordingId = recordings.id
      LEFT JOIN tallies ON trackId = tracks.id
    WHERE NOT removed
    GROUP BY recordings.rowid ORDER BY recordings.rowid`);
  return listed.map((row) => {
    const { id, media } = recordingFrom(connection, row);
    const missing = media !== null && (row.overwritten === 1 || !isOrdinaryFile(media.path));
    return { id, media, missing, analysed: row.analysed > 0, segments: row.segments, checkedSegments: row.checked };
  });
}

export function addRecording(connection: Connection, media: Media, changed: Set<string>): Recording {
  const { path, fingerprint, ...info } = media;
  trustPlace(path);
  const storedPath = relative(connection.folder, path).replaceAll(sep, '/');
  const hasMedia = (id: string): boolean =>
    connection.column('SELECT 1 FROM recordings WHERE id = ? AND path IS NOT NULL', id).length > 0;
  const [known] = connection.column<string>('SELECT id FROM recordings WHERE fingerprint = ?', fingerprint);
  const id = known ?? uniqueName(parse(path).name, hasMedia);

  const displaced = connection.column<string>(
    'UPDATE recordings SET overwritten = 1 WHERE path = ? AND id != ? RETURNING id',
    storedPath,
    id,
  );
  connection.run(
    `INSERT INTO recordings (id, path, fingerprint, info) VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
     SET path = excluded.path, fingerprint = excluded.fingerprint, info = excluded.info, overwritten = 0, removed = 0`,
    id,
    storedPath,
    fingerprint,
    JSON.stringify(info),
  );
  // It now belongs in the library whatever becomes of the import that first named it.
  connection.run('DELETE FROM claims WHERE subject = ?', subjects.listing(id));
  for (const each of [id, ...displaced]) changed.add(each);
  return findRecording(connection, id);
}

/** Puts a recording in the library, and says whether it was not there. A new one has no media until a file of its name is added. */
export function listRecording(connection: Connection, id: string, changed: Set<string>): boolean {
  changed.add(id);
  const listing = 'INSERT INTO recordings (id) VALUES (?) ON CONFLICT (id) DO UPDATE SET removed = 0 WHERE removed';
  return connection.run(listing, id).changes > 0;
}

export function removeRecording(connection: Connection, id: string, changed: Set<string>): void {
  connection.run('UPDATE recordings SET removed = 1 WHERE id = ?', id);
  changed.add(id);
}
