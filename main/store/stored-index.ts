import type { StoredIndex } from '#app/analysers/links/join-indexes.ts';
import type { Id } from '#app/annotation/id.ts';
import { mainTrack } from '#app/annotation/main-track.ts';
import type { Role, Track } from '#app/annotation/track.ts';
import type { Rows } from '#app/signal/rows.ts';
import { tracksOf } from './annotations.ts';
import { isClaimed, subjects } from './claims.ts';
import type { Connection } from './connection.ts';
import { floatsOf, readEvidence, toBlob } from './first-pass.ts';
import { selectRows } from './rows.ts';

/** Whether a person made, imported or touched it, so that analysis must leave it as it is. */
export function isKept(connection: Connection, track: Track): boolean {
  return track.origin.by !== 'analyser' || isClaimed(connection, subjects.track(track.id));
}

export function keepSignal(connection: Connection, trackId: Id, { data, width }: Rows): void {
  connection.run('INSERT INTO signals VALUES (?, ?, ?)', trackId, width, toBlob(data));
}

/** The main track of a role as it now stands, with its evidence. */
export function readStoredIndex(connection: Connection, recordingId: string, role: Role): StoredIndex | null {
  const track = mainTrack(tracksOf(connection, recordingId), role);
  if (!track) return null;
  const { id, name, origin } = track;
  const isOpen = origin.by === 'analyser' && !isKept(connection, track);
  const evidence = new Map((isOpen ? readEvidence(connection, id) : []).map((each) => [each.segmentId, each]));
  const segments = selectRows(connection, 'segments', 'WHERE trackId = ? ORDER BY "begin", "end", id', id).map(
    ({ id: segmentId, begin, end, label, confidence, boxes }) => ({
      begin,
      end,
      label,
      confidence,
      boxes: boxes ?? undefined,
      embedding: evidence.get(segmentId)?.embedding ?? undefined,
      view: evidence.get(segmentId)?.view ?? undefined,
    }),
  );
  const [signal] = connection
    .rows<{ width: number; data: Buffer }>('SELECT width, data FROM signals WHERE trackId = ?', id)
    .map(({ width, data }) => ({ width, data: floatsOf(data) }));
  return { trackId: id, segments, signal, replaces: isOpen ? { name, role, origin } : null };
}
