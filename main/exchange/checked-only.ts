import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { ratedSpans, samplesOf } from '#app/annotation/curve.ts';
import { mainTrack } from '#app/annotation/main-track.ts';
import type { Span } from '#app/annotation/time.ts';
import { Failure } from '#app/failure.ts';
import type { FileRecording, FileTrack, Written } from '#app/formats/format.ts';
import { uem } from '#app/formats/uem.ts';
import { checkedPart } from '#app/review/checked-part.ts';

export function withoutUnchecked(recordings: readonly FileRecording[], path: string): FileRecording[] {
  const kept = recordings.map(({ tracks, links, ...recording }) => ({
    ...recording,
    tracks: tracks.map((track) => ({
      ...track,
      segments: track.segments.filter(({ checked }) => checked),
      curve: track.curve && { ...track.curve, values: [] },
    })),
    links: links?.filter(({ checked }) => checked),
  }));
  if (kept.some(({ tracks }) => tracks.some(({ segments, pieces }) => segments.length > 0 || pieces))) return kept;
  throw new Failure(`${path} would be empty, because nothing that it would hold has been checked.`);
}

function checkedTime({ curve, pieces = [], segments, silences }: FileTrack): readonly Span[] {
  return curve ? ratedSpans(samplesOf(pieces), curve.step) : checkedPart(segments, silences);
}

/** The UEM that goes beside an export of checked segments. Of several tracks, it follows the voices. */
export function checkedUem(recordings: readonly FileRecording[], path: string): Written & { readonly path: string } {
  const maps = recordings.flatMap(({ id, tracks }) => {
    const track = mainTrack(tracks, 'voices') ?? tracks.find(({ pieces }) => pieces) ?? tracks[0];
    const segments = track ? checkedTime(track).map((each) => ({ ...each, label: 'scored' })) : [];
    return segments.length > 0 ? { id, tracks: [{ name: track.name, segments }] } : [];
  });
  const own = `${path.slice(0, path.length - extname(path).length)}.uem`;
  const names = [...new Set(maps.map(({ tracks }) => `"${tracks[0].name}"`))].join(' and ') || 'the track';
  return { text: uem.write(maps).text, path: own, notes: [`${own} holds the time for which ${names} is checked.`] };
}

/** The user did not choose the UEM's name. So it replaces another only along with the export that it goes beside. */
export function spareOtherUem({ path, text }: ReturnType<typeof checkedUem>, exportPath: string): void {
  const there = lstatSync(path, { throwIfNoEntry: false });
  // A link that came with someone's folder must not lead the file elsewhere.
  if (there?.isSymbolicLink())
    throw new Failure(`${path} is a link to another place: remove it, or choose another name.`);
  if (there?.isFile() && !existsSync(exportPath) && readFileSync(path, 'utf8') !== text)
    throw new Failure(`${path} would be replaced by the UEM of what is checked: move it, or choose another name.`);
}
