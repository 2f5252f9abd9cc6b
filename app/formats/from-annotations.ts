import type { Annotations, Recording } from '../annotation/recording.ts';
import type { FileRecording } from './format.ts';

/** A recording of a project, as a format is given it. */
export function fileRecordingOf(
  recording: Recording,
  { tracks, labels, segments, pieces, links, people }: Annotations,
): FileRecording {
  const byTrack = <T extends { trackId: number }>(rows: readonly T[]): Map<number, T[]> =>
    Map.groupBy(rows, ({ trackId }) => trackId);
  const [labelsOf, segmentsOf] = [byTrack(labels), byTrack(segments)];
  const piecesOf = byTrack(pieces);
  const names = new Map(people.map(({ id, name }) => [id, name]));
  return {
    id: recording.id,
    media: recording.media ? { path: recording.media.path, info: recording.media } : undefined,
    tracks: tracks.map(({ id, recordingId: _recording, position: _position, ...track }) => ({
      ...track,
      labels: (labelsOf.get(id) ?? []).map(({ id: _id, trackId: _track, personId, ...label }) =>
        personId === null ? label : { ...label, person: names.get(personId), personKey: personId },
      ),
      segments: (segmentsOf.get(id) ?? []).map(({ id: _id, trackId: _track, ...segment }) => segment),
      ...(piecesOf.has(id) && { pieces: piecesOf.get(id)!.map(({ first, values }) => ({ first, values })) }),
    })),
    links: links.map(({ voice, face, confidence, checked }) => ({ voice, face, confidence, checked })),
  };
}
