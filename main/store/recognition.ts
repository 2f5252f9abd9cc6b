import type { Id } from '#app/annotation/id.ts';
import { isMachineLabel } from '#app/annotation/label-edits.ts';
import { mainTrack } from '#app/annotation/main-track.ts';
import type { Span } from '#app/annotation/time.ts';
import type { Label, Track } from '#app/annotation/track.ts';
import { recognise, type Likeness } from '#app/review/recognise.ts';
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
    const { sameVoice, samePerson, halfReliableSeconds } = settings as Partial<Record<string, number>>;
    const threshold = sameVoice ?? samePerson;
    if (!track || threshold === undefined) return [];

    const others =
      'WHERE role = ? AND recordingId != ? AND recordingId IN (SELECT id FROM recordings WHERE NOT removed)';
    const comparable = selectRows(connection, 'tracks', others, role, recordingId).filter(
      ({ origin }) => origin.by === 'analyser' && origin.models.at(-1) === models.at(-1),
    );
    const named = comparable.flatMap((each) => likenessesOf(connection, each, ({ text }) => !isMachineLabel(text)));
    if (named.length === 0) return [];
    const unnamed = likenessesOf(connection, track, ({ text }) => isMachineLabel(text));
    return recognise(unnamed, named, { threshold, halfReliableSeconds });
  });
}

function likenessesOf(connection: Connection, track: Track, isWanted: (label: Label) => boolean): Likeness[] {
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
    const segments = rows.map(({ begin, end, embedding, view }) => ({
      begin,
      end,
      vector: floatsOf(embedding),
      view: JSON.parse(view ?? 'null'),
    }));
    return segments.length > 0 ? { label, recordingId: track.recordingId, segments } : [];
  });
}

export function recordingsWith(connection: Connection, personId: Id): string[] {
  return connection.column(
    'SELECT DISTINCT recordingId FROM tracks JOIN labels ON trackId = tracks.id WHERE personId = ?',
    personId,
  );
}
