import type { Id } from '#app/annotation/id.ts';
import type { Track } from '#app/annotation/track.ts';
import { MOST_HITS, type Hit } from '#app/api.ts';
import type { Connection } from './connection.ts';

type Matches = (text: string) => boolean;

const IN_LIBRARY = 'recordingId IN (SELECT id FROM recordings WHERE NOT removed)';
const AMONG = 'IN (SELECT value FROM json_each(?))';
const BY_LABEL = `FROM segments WHERE label ${AMONG}`;
/** Takes the notes and then the labels, so that no segment is found twice. */
const BY_NOTE = `FROM segments WHERE note != '' AND note ${AMONG} AND label NOT ${AMONG}`;

/** SQLite folds the case of ASCII alone, so each distinct text is matched here, once. Gives a list for {@link AMONG}. */
function matching(connection: Connection, distinctTexts: string, matches: Matches): string {
  return JSON.stringify(connection.column<string>(distinctTexts).filter(matches));
}

/** The first segments whose label or note matches, by recording, track and time. */
export function findSegments(connection: Connection, matches: Matches): Hit[] {
  const labels = matching(connection, 'SELECT DISTINCT label FROM segments', matches);
  const notes = matching(connection, `SELECT DISTINCT note FROM segments WHERE note != ''`, matches);
  const tracks = connection.rows<Pick<Track, 'id' | 'recordingId' | 'name'>>(
    `SELECT tracks.id, recordingId, name FROM tracks JOIN recordings ON recordings.id = recordingId
     WHERE NOT removed ORDER BY recordings.rowid, position`,
  );
  const order = new Map(tracks.map(({ id }, place) => [id, place]));
  const shown = JSON.stringify(firstWithHits([...order.keys()], countHits(connection, labels, notes)));
  // The plus keeps SQLite from trying every text with every track.
  const found = `SELECT id ${BY_LABEL} AND +trackId ${AMONG} UNION ALL SELECT id ${BY_NOTE} AND +trackId ${AMONG}`;
  const columns = 'id, trackId, "begin", "end", label, confidence, checked, note';
  return connection
    .rows<Hit>(`SELECT ${columns} FROM segments WHERE id IN (${found})`, labels, shown, notes, labels, shown)
    .sort((one, other) => order.get(one.trackId)! - order.get(other.trackId)! || one.begin - other.begin)
    .slice(0, MOST_HITS)
    .map((segment) => {
      const { recordingId, name } = tracks[order.get(segment.trackId)!];
      return Object.assign(segment, { checked: Boolean(segment.checked), boxes: null, recordingId, track: name });
    });
}

/** For each track that has any. Grouping in the order of the indexes needs no sorting. */
function countHits(connection: Connection, labels: string, notes: string): Map<Id, number> {
  const counts = connection.rows<{ trackId: Id; hits: number }>(
    `SELECT trackId, sum(hits) AS hits FROM (
       SELECT trackId, count(*) AS hits ${BY_LABEL} GROUP BY label, trackId UNION ALL
       SELECT trackId, count(*) AS hits ${BY_NOTE} GROUP BY note, trackId
     ) GROUP BY trackId`,
    labels,
    notes,
    labels,
  );
  return new Map(counts.map(({ trackId, hits }) => [trackId, hits]));
}

/** As many of the tracks as it takes to fill the table. */
function firstWithHits(trackIds: readonly Id[], counts: ReadonlyMap<Id, number>): Id[] {
  let hits = 0;
  return trackIds.filter((id) => {
    const isNeeded = hits < MOST_HITS && counts.has(id);
    hits += counts.get(id) ?? 0;
    return isNeeded;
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

export function recordingsWithProposals(connection: Connection, track: string): string[] {
  return connection.column<string>(
    `SELECT recordings.id FROM recordings JOIN tracks ON recordingId = recordings.id
     WHERE name = ? AND NOT (removed OR hidden OR locked) AND EXISTS (
       SELECT 1 FROM segments WHERE trackId = tracks.id AND NOT checked
         AND iif(json_valid(segments.extra), segments.extra -> 'proposed', NULL) IS NOT NULL)
     ORDER BY recordings.rowid`,
    track,
  );
}
