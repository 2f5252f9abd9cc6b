import { z } from 'zod';
import type { Id } from '#app/annotation/id.ts';
import type { MediaInfo } from '#app/annotation/recording.ts';
import { ROWS } from '#app/annotation/row-shapes.ts';
import { Failure } from '#app/failure.ts';
import { IN_RECORDING } from './annotations.ts';
import type { Connection } from './connection.ts';
import { selectRows } from './rows.ts';

// A project may come from someone else, or through another program, so its rows are outside data.

const amount = z.number().nonnegative();
const INFO = z.object({
  container: z.string(),
  duration: amount,
  picture: z.object({ codec: z.string(), width: amount, height: amount, frameRate: amount }).nullable(),
  sounds: z.array(z.object({ codec: z.string(), sampleRate: amount, channels: amount, title: z.string() })),
});

const isJson = (column: string, type: string): string =>
  `(${column} IS NULL OR iif(json_valid(${column}), json_type(${column}) = '${type}', 0))`;

const TIMED = `typeof("begin") = 'integer' AND typeof("end") = 'integer' AND "begin" <= "end"
  AND typeof(label) = 'text' AND typeof(confidence) IN ('real', 'null')
  AND (boxes IS NULL OR iif(json_valid(boxes), json_array_length(boxes) > 0
    AND NOT EXISTS (SELECT 1 FROM json_each(boxes) WHERE type != 'object'), 0))`;

/** Tables that may be long are checked by SQLite, which need not hand over their rows. Floats take four bytes. */
const SOUND_ROW: Readonly<Record<string, string>> = {
  segments: `${TIMED} AND ${isJson('extra', 'object')}`,
  findings: `${TIMED} AND ${isJson('view', 'object')}
    AND (embedding IS NULL OR typeof(embedding) = 'blob' AND length(embedding) % 4 = 0)`,
  signals: `typeof(data) = 'blob' AND (length(data) = 0 OR width > 0 AND length(data) % (4 * width) = 0)`,
};

function damage(connection: Connection, recordingId: string, what: string): Failure {
  return new Failure(`${connection.path} is damaged: the ${what} of "${recordingId}" cannot be read.`);
}

export function checkedInfo(connection: Connection, recordingId: string, json: string): MediaInfo {
  const info: unknown = JSON.parse(json);
  if (INFO.safeParse(info).success) return info as MediaInfo;
  throw damage(connection, recordingId, 'streams');
}

/** Refuses a recording that has a row which the window, the formats or the analysers could not make sense of. */
export function checkRows(connection: Connection, recordingId: string): void {
  const clauses = {
    tracks: 'recordingId = ?',
    labels: IN_RECORDING,
    pieces: IN_RECORDING,
    links: 'recordingId = ?',
    people: `id IN (SELECT personId FROM labels WHERE ${IN_RECORDING})`,
  };
  for (const table of Object.keys(clauses) as (keyof typeof clauses)[]) {
    const rows = selectRows(connection, table, `WHERE ${clauses[table]}`, recordingId);
    if (!rows.every((row) => ROWS[table].safeParse(row).success)) throw damage(connection, recordingId, table);
  }
  for (const [table, isSound] of Object.entries(SOUND_ROW)) {
    const flawed = `SELECT trackId FROM ${table} WHERE ${IN_RECORDING} AND (${isSound}) IS NOT 1 LIMIT 1`;
    if (connection.column<Id>(flawed, recordingId).length > 0) throw damage(connection, recordingId, table);
  }
}
