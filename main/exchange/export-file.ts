import { resolve } from 'node:path';
import type { Recording } from '#app/annotation/recording.ts';
import type { Selection } from '#app/api.ts';
import { Failure } from '#app/failure.ts';
import { chooseFor } from '#app/formats/choose.ts';
import { writeTable } from '#app/formats/csv.ts';
import type { Written } from '#app/formats/format.ts';
import { type Writer, writerFor } from '#app/formats/formats.ts';
import { fileRecordingOf } from '#app/formats/from-annotations.ts';
import type { Project } from '../store/project.ts';
import { exportWithMedia, mediaExport, type MediaWork } from './media-exports.ts';
import { writeExport } from './write-export.ts';

/** Writes the file whole or not at all. Gives a sentence for each thing that the format could not hold as it was. */
export async function exportFile(
  project: Project,
  selection: Selection,
  path: string,
  work?: MediaWork,
): Promise<readonly string[]> {
  const { recording, track } = selection;
  const library = project.recordings();
  const recordings = recording === undefined ? library : [project.recording(recording)];
  const precious = [project.path, ...library.flatMap(({ media }) => media?.path ?? [])];
  const withMedia = mediaExport(selection.format);
  if (withMedia) return exportWithMedia(project, { format: withMedia, recordings, track, path, precious, work });
  const format = writerFor(path, selection.format);
  const wantsLinks =
    track === 'links' && !recordings.some(({ id }) => project.tracks(id).some(({ name }) => name === track));
  const { text, notes } = wantsLinks
    ? writeLinks(project, recordings, format, path)
    : writeTracks(project, recordings, track, format, path);
  await writeExport(path, text, precious);
  return notes;
}

function writeLinks(project: Project, recordings: readonly Recording[], format: Writer, path: string): Written {
  if (format.id !== 'csv' && format.id !== 'tsv')
    throw new Failure(`${path} cannot hold links, which need a .csv file.`);
  const rows = recordings.flatMap(({ id }) =>
    project.annotations(id).links.map(({ voice, face, confidence }) => [id, voice, face, confidence.toFixed(3)]),
  );
  return {
    text: writeTable([['recording', 'voice', 'face', 'confidence'], ...rows], format.id === 'csv' ? ',' : '\t'),
    notes: [],
  };
}

function writeTracks(
  project: Project,
  recordings: readonly Recording[],
  track: string | undefined,
  format: Writer,
  path: string,
): Written {
  const all = recordings.map((recording) => fileRecordingOf(recording, project.annotations(recording.id)));
  const chosen = chooseFor(format, all, track, project.path);
  const { text, notes } = format.write(chosen.recordings, resolve(path));
  return { text, notes: [...chosen.notes, ...notes] };
}
