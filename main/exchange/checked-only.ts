import { extname } from 'node:path';
import { mainTrack } from '#app/annotation/main-track.ts';
import { Failure } from '#app/failure.ts';
import type { FileRecording, Written } from '#app/formats/format.ts';
import { uem } from '#app/formats/uem.ts';
import { checkedPart } from '#app/review/checked-part.ts';

export function withoutUnchecked(recordings: readonly FileRecording[], path: string): FileRecording[] {
  const kept = recordings.map(({ tracks, links, ...recording }) => ({
    ...recording,
    tracks: tracks.map((track) => ({ ...track, segments: track.segments.filter(({ checked }) => checked) })),
    links: links?.filter(({ checked }) => checked),
  }));
  if (kept.some(({ tracks }) => tracks.some(({ segments }) => segments.length > 0))) return kept;
  throw new Failure(`${path} would be empty, because nothing that it would hold has been checked.`);
}

/** The UEM that goes beside an export of checked segments. Of several tracks, it follows the voices. */
export function checkedUem(recordings: readonly FileRecording[], path: string): Written & { readonly path: string } {
  const maps = recordings.flatMap(({ id, tracks }) => {
    const track = mainTrack(tracks, 'voices') ?? tracks[0];
    const segments = track
      ? checkedPart(track.segments, track.silences).map((each) => ({ ...each, label: 'scored' }))
      : [];
    return segments.length > 0 ? { id, tracks: [{ name: track.name, segments }] } : [];
  });
  const own = `${path.slice(0, path.length - extname(path).length)}.uem`;
  const names = [...new Set(maps.map(({ tracks }) => `"${tracks[0].name}"`))].join(' and ') || 'the track';
  return { text: uem.write(maps).text, path: own, notes: [`${own} holds the time for which ${names} is checked.`] };
}
