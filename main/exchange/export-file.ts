import { resolve } from 'node:path';
import type { Recording } from '#app/annotation/recording.ts';
import type { Selection } from '#app/api.ts';
import { Failure } from '#app/failure.ts';
import { chooseFor } from '#app/formats/choose.ts';
import { writeTable } from '#app/formats/csv.ts';

import { type Writer, writerFor } from '#app/formats/formats.ts';
import { fileRecordingOf } from '#app/formats/from-annotations.ts';
import type { Project } from '../store/project.ts';
import { checkedUem, spareOtherUem, withoutUnchecked } from './checked-only.ts';
import { exportWithMedia, mediaExport, type MediaWork } from './media-exports.ts';
import { writeExport } from './write-export.ts';

/** Writes the file whole or not at all. Gives a sentence for each thing that the format could not hold as it was. */
export async function exportFile(
  project: Project,
  selection: Selection,
  path: string,
  work?: MediaWork,
): Promise<readonly string[]> {
  const { recording, track, checked = false } = selection;
  const library = project.recordings();
  const recordings = recording === undefined ? library : [project.recording(recording)];
  const precious = [project.path, ...library.flatMap(({ media }) => media?.path ?? [])];
  const withMedia = mediaExport(selection.format);
  if (withMedia)
    return exportWithMedia(project, { format: withMedia, recordings, track, checked, path, precious, work });
  const format = writerFor(path, selection.format);
  const wantsLinks =
    track === 'links' && !recordings.some(({ id }) => project.tracks(id).some(({ name }) => name === track));
  if (wantsLinks) {
    await writeExport(path, writeLinks(project, recordings, format, path, checked), precious);
    return [];
  }
  const all = recordings.map((each) => fileRecordingOf(each, project.annotations(each.id)));
  const chosen = chooseFor(format, all, track, project.path);
  const { text, notes } = format.write(
    checked ? withoutUnchecked(chosen.recordings, path) : chosen.recordings,
    resolve(path),
  );
  const map = checked ? checkedUem(chosen.recordings, path) : null;
  if (format.id === 'uem' && map) {
    await writeExport(path, map.text, precious);
    return chosen.notes;
  }
  if (map) spareOtherUem(map, path);
  await writeExport(path, text, precious);
  if (map) await writeExport(map.path, map.text, precious);
  return [...chosen.notes, ...notes, ...(map?.notes ?? [])];
}

function writeLinks(
  project: Project,
  recordings: readonly Recording[],
  format: Writer,
  path: string,
  onlyChecked: boolean,
): string {
  if (format.id !== 'csv' && format.id !== 'tsv')
    throw new Failure(`${path} cannot hold links, which need a .csv file.`);
  const rows = recordings.flatMap(({ id }) =>
    project
      .annotations(id)
      .links.filter(({ checked }) => checked || !onlyChecked)
      .map(({ voice, face, confidence }) => [id, voice, face, confidence.toFixed(3)]),
  );
  return writeTable([['recording', 'voice', 'face', 'confidence'], ...rows], format.id === 'csv' ? ',' : '\t');
}
