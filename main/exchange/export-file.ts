import { mainTrack } from '#app/annotation/main-track.ts';
import type { Track } from '#app/annotation/track.ts';
import { Failure } from '#app/failure.ts';
import { csv, writeTable } from '#app/formats/csv.ts';
import { recordingsOf } from '#app/formats/entries.ts';
import type { Written } from '#app/formats/format.ts';
import { type Writer, writerFor } from '#app/formats/formats.ts';
import type { Project } from '../store/project.ts';
import { fileFailure } from './file-failure.ts';
import { writeWhole } from './write-whole.ts';

export interface Selection {
  /** By default, every recording. */
  readonly recording?: string;
  /** A track's name, or "links". By default every track or, in a format that holds only one, the voices. */
  readonly track?: string;
}

/** Writes the file whole or not at all, in the format that its extension names. Gives sentences for the user. */
export async function exportFile(project: Project, selection: Selection, path: string): Promise<readonly string[]> {
  const format = writerFor(path);
  const { recording, track } = selection;
  const recordings = (recording === undefined ? project.recordings() : [project.recording(recording)]).map(
    ({ id }) => id,
  );
  if (track === 'links' && format.id !== csv.id)
    throw new Failure(`${path} cannot hold links, which need a .csv file.`);
  const { text, notes } =
    track === 'links' ? writeLinks(project, recordings) : writeTracks(project, recordings, track, format, path);
  await writeWhole(path, text).catch((error: unknown) => {
    throw fileFailure(path, 'written', error);
  });
  return notes;
}

function writeLinks(project: Project, recordings: readonly string[]): Written {
  const rows = recordings.flatMap((id) =>
    project.annotations(id).links.map(({ voice, face, confidence }) => [id, voice, face, confidence.toFixed(3)]),
  );
  return { text: writeTable([['recording', 'voice', 'face', 'confidence'], ...rows]), notes: [] };
}

function writeTracks(
  project: Project,
  recordings: readonly string[],
  name: string | undefined,
  format: Writer,
  path: string,
): Written {
  const choose = (tracks: readonly Track[]): readonly Track[] => {
    if (name !== undefined) return tracks.filter((track) => track.name === name);
    return format.holdsTracks ? tracks : tracks.filter((track) => track === mainTrack(tracks, 'voices'));
  };
  const lacking = recordings.filter((id) => choose(project.tracks(id)).length === 0);
  const wanted = name === undefined && format.holdsTracks ? 'tracks' : `track named "${name ?? 'voices'}"`;
  if (lacking.length === recordings.length) {
    const names = new Set(recordings.flatMap((id) => project.tracks(id).map((track) => track.name)));
    const place = recordings.length === 1 ? `"${recordings[0]}" in ${project.path}` : project.path;
    throw new Failure(`${place} has no ${wanted}${names.size > 0 ? `, only ${[...names].join(', ')}` : ''}.`);
  }

  const entries = recordings.flatMap((recording) => {
    const { tracks, segments } = project.annotations(recording);
    const chosen = new Map(choose(tracks).map((track) => [track.id, track.name]));
    return segments
      .filter(({ trackId }) => chosen.has(trackId))
      .map(({ trackId, begin, end, label }) => ({ recording, track: chosen.get(trackId)!, begin, end, label }));
  });
  const { text, notes } = format.write(recordingsOf(entries), path);
  return { text, notes: [...lacking.map((id) => `"${id}" has no ${wanted}, and is left out.`), ...notes] };
}
