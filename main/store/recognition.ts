import type { Id } from '#app/annotation/id.ts';
import { isMachineLabel, isNumbered } from '#app/annotation/label-edits.ts';
import { mainTrack } from '#app/annotation/main-track.ts';
import type { Span } from '#app/annotation/time.ts';
import type { Label, Track } from '#app/annotation/track.ts';
import { meanOf, recognise, type Likeness } from '#app/review/recognise.ts';
import type { Recognition } from '#app/review/reviewing.ts';
import { tracksOf } from './annotations.ts';
import type { Connection } from './connection.ts';
import { floatsOf } from './first-pass.ts';
import { selectRows } from './rows.ts';

/** The segments that stand for a label, the checked and the long first. More would hardly move their mean. */
const MOST_SEGMENTS = 20;

/** Who, among those named in other recordings, the unnamed voices and faces of this one are like. */
export function recognitionsIn(connection: Connection, recordingId: string): Recognition[] {
  const own = tracksOf(connection, recordingId);
  return (['voices', 'faces'] as const).flatMap((role) => {
    const track = mainTrack(own, role);
    const { models, settings } = track?.origin.by === 'analyser' ? track.origin : { models: [], settings: {} };
    // Only embeddings that come with a model's threshold can be compared between recordings.
    const { sameVoice, samePerson } = settings as Partial<Record<string, number>>;
    const threshold = sameVoice ?? samePerson;
    if (!track || threshold === undefined) return [];
    const unnamed = likenessesOf(connection, track, ({ text }) => isMachineLabel(text));
    if (unnamed.length === 0) return [];

    const others =
      'WHERE role = ? AND recordingId != ? AND recordingId IN (SELECT id FROM recordings WHERE NOT removed)';
    const comparable = selectRows(connection, 'tracks', others, role, recordingId).filter(
      ({ origin }) => origin.by === 'analyser' && origin.models.at(-1) === models.at(-1),
    );
    const named = comparable.flatMap((each) => namedIn(connection, each));
    return recognise(unnamed, named, threshold);
  });
}

/** Every recording that is opened asks about all the others, so each is read once for as long as it is unchanged. */
const known = new WeakMap<Connection, Map<Id, { revision: number; named: Likeness[] }>>();

function namedIn(connection: Connection, track: Track): Likeness[] {
  if (!known.has(connection)) known.set(connection, new Map());
  const tracks = known.get(connection)!;
  const [revision] = connection.column<number>('SELECT revision FROM recordings WHERE id = ?', track.recordingId);
  if (tracks.get(track.id)?.revision !== revision)
    tracks.set(track.id, { revision, named: likenessesOf(connection, track, ({ text }) => !isMachineLabel(text)) });
  return tracks.get(track.id)!.named;
}

function likenessesOf(connection: Connection, track: Track, isWanted: (label: Label) => boolean): Likeness[] {
  const halfReliableSeconds =
    track.origin.by === 'analyser' ? Number(track.origin.settings.halfReliableSeconds ?? 0) : 0;
  const labels = selectRows(connection, 'labels', 'WHERE trackId = ?', track.id);
  return labels.flatMap((label) => {
    if (label.notPerson || !isWanted(label)) return [];
    const rows = connection.rows<Span & { embedding: Buffer; view: string | null }>(
      `SELECT segments."begin", segments."end", embedding, view FROM segments JOIN findings ON segmentId = id
       WHERE segments.trackId = ? AND segments.label = ? AND embedding IS NOT NULL
       ORDER BY checked DESC, segments."end" - segments."begin" DESC LIMIT ${MOST_SEGMENTS}`,
      track.id,
      label.text,
    );
    if (rows.length === 0) return [];
    const segments = rows.map(({ begin, end, embedding }) => ({ begin, end, vector: floatsOf(embedding) }));
    const [{ begin, end, view }] = rows;
    const example = { recordingId: track.recordingId, begin, end, view: JSON.parse(view ?? 'null') };
    return { label, mean: meanOf(segments, halfReliableSeconds), example };
  });
}

export interface Appearance {
  readonly recordingId: string;
  readonly personId: Id;
}

/** Whoever was given the same name in another recording is the same person, unless that name is only a number. */
export function appearancesOf(connection: Connection, personId: Id): Appearance[] {
  const [name] = connection.column<string>('SELECT name FROM people WHERE id = ?', personId);
  return connection.rows(
    `SELECT DISTINCT recordingId, personId FROM tracks JOIN labels ON trackId = tracks.id
    WHERE personId IN (SELECT id FROM people WHERE id = ? OR name = ?)`,
    personId,
    name === undefined || isNumbered(name) ? null : name,
  );
}
