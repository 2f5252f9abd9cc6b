import { MOST_HITS, type Hit } from '#app/api.ts';
import type { Connection } from './connection.ts';
import { selectRows } from './rows.ts';

type Matches = (text: string) => boolean;

const IN_LIBRARY = 'recordingId IN (SELECT id FROM recordings WHERE NOT removed)';
const AMONG = 'IN (SELECT value FROM json_each(?))';

/** SQLite folds the case of ASCII alone, so each distinct text is matched here, once. Gives a list for {@link AMONG}. */
function matching(connection: Connection, distinctTexts: string, matches: Matches): string {
  return JSON.stringify(connection.column<string>(distinctTexts).filter(matches));
}

/** Segments whose label or note matches, by recording, track and time. */
export function findSegments(connection: Connection, matches: Matches): Hit[] {
  const labels = matching(connection, 'SELECT DISTINCT label FROM segments', matches);
  const notes = matching(connection, `SELECT DISTINCT note FROM segments WHERE note != ''`, matches);
  const tracks = selectRows(connection, 'tracks', `WHERE ${IN_LIBRARY} ORDER BY recordingId, position`);
  const order = new Map(tracks.map(({ id }, place) => [id, place]));
  const clause = `WHERE (label ${AMONG} OR note ${AMONG}) AND trackId ${AMONG} LIMIT ${MOST_HITS}`;
  return selectRows(connection, 'segments', clause, labels, notes, JSON.stringify([...order.keys()]))
    .sort((one, other) => order.get(one.trackId)! - order.get(other.trackId)! || one.begin - other.begin)
    .map((segment) => {
      const { recordingId, name } = tracks[order.get(segment.trackId)!];
      return { ...segment, recordingId, track: name };
    });
}

/** The recordings that have a matching label, on a segment or in a vocabulary. */
export function recordingsUsing(connection: Connection, matches: Matches): string[] {
  const texts = matching(connection, 'SELECT label FROM segments UNION SELECT text FROM labels', matches);
  const using = `SELECT trackId FROM segments WHERE label ${AMONG} UNION SELECT trackId FROM labels WHERE text ${AMONG}`;
  return connection.column(
    `SELECT DISTINCT recordingId FROM tracks WHERE ${IN_LIBRARY} AND id IN (${using})`,
    texts,
    texts,
  );
}
