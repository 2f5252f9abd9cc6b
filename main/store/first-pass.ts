import type { BoxKey } from '#app/annotation/box.ts';
import type { Id } from '#app/annotation/id.ts';
import type { Labelled, Segment } from '#app/annotation/segment.ts';
import type { TrackEvidence } from '#app/review/reviewing.ts';
import type { Connection } from './connection.ts';

/** What lets a found segment be regrouped and shown without decoding. */
export interface Evidence {
  /** The segment as first saved, which edits may since have changed or removed. */
  readonly segmentId: Id;
  readonly embedding: Float32Array | null;
  readonly view: BoxKey | null;
}

export function toBlob({ buffer, byteOffset, byteLength }: Float32Array): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

/** Copied, since a Buffer need not start on a multiple of four. */
export function floatsOf(blob: Buffer): Float32Array {
  return new Float32Array(new Uint8Array(blob).buffer);
}

export function keepFirstPass(connection: Connection, { segmentId, embedding, view }: Evidence): void {
  connection.run(
    'INSERT INTO findings SELECT id, trackId, "begin", "end", label, confidence, boxes, ?, ? FROM segments WHERE id = ?',
    view && JSON.stringify(view),
    embedding && toBlob(embedding),
    segmentId,
  );
}

export function readFirstPass(connection: Connection, trackId: Id): Segment[] {
  return connection
    .rows<Omit<Segment, 'boxes'> & { boxes: string | null }>(
      `SELECT segmentId AS id, trackId, "begin", "end", label, confidence, boxes FROM findings
       WHERE trackId = ? ORDER BY "begin", "end", id`,
      trackId,
    )
    .map((row) => ({ ...row, checked: false, note: '', boxes: JSON.parse(row.boxes ?? 'null') }));
}

export function readEvidence(connection: Connection, trackId: Id): Evidence[] {
  return connection
    .rows<{ segmentId: Id; embedding: Buffer | null; view: string | null }>(
      `SELECT segmentId, embedding, view FROM findings
       WHERE trackId = ? AND (embedding IS NOT NULL OR view IS NOT NULL) ORDER BY segmentId`,
      trackId,
    )
    .map(({ segmentId, embedding, view }) => ({
      segmentId,
      embedding: embedding && floatsOf(embedding),
      view: JSON.parse(view ?? 'null'),
    }));
}

/** The same, packed for the window. Null for a track that has none. */
export function readTrackEvidence(connection: Connection, trackId: Id): TrackEvidence | null {
  const evidence = new Map(readEvidence(connection, trackId).map((each) => [each.segmentId, each]));
  if (evidence.size === 0) return null;
  const sql =
    'SELECT segmentId AS id, "begin", "end", label FROM findings WHERE trackId = ? ORDER BY "begin", "end", id';
  const found = connection
    .rows<Labelled & { id: Id }>(sql, trackId)
    .map((row) => ({ ...row, view: evidence.get(row.id)?.view ?? null }));
  const dimensions = evidence.values().find(({ embedding }) => embedding)?.embedding?.length ?? 0;
  const vectors = new Float32Array(found.length * dimensions);
  found.forEach(({ id }, row) =>
    vectors.set(evidence.get(id)?.embedding?.subarray(0, dimensions) ?? [], row * dimensions),
  );
  return { trackId, found, dimensions, vectors };
}
