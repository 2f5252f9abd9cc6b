import { basename, dirname, resolve, win32 } from 'node:path';
import { contentsOf } from '#app/annotation/contents.ts';
import type { Media } from '#app/annotation/recording.ts';
import { Failure } from '#app/failure.ts';
import { listed } from '#app/formats/choose.ts';
import type { FileRecording } from '#app/formats/format.ts';
import { Import } from '#app/formats/to-changes.ts';
import { isOrdinaryFile, placeOfMedia } from '../store/media-place.ts';
import type { Project } from '../store/project.ts';
import { mediaPath, named, type Naming } from './naming.ts';
import { readAnnotations } from './read-index.ts';

export interface ImportOptions extends Naming {
  readonly format?: string;
  /** With this, a recording that has no media takes the file that the annotations refer to, if that is there. */
  readonly probe?: (path: string) => Promise<Media>;
}

export interface Imported {
  readonly recordingIds: readonly string[];
  readonly summary: string;
  readonly notes: readonly string[];
}

/** Adds a file's tracks as one step of the history, or nothing. The project is asked for once the file is read. */
export async function importFile(path: string, open: () => Project, options: ImportOptions = {}): Promise<Imported> {
  const reading = await readAnnotations(path, options.format);
  if (reading.recordings.every(({ tracks }) => tracks.length === 0)) throw new Failure(`${path} holds no annotations.`);
  const project = open();
  const library = project.recordings();
  const recordings = named(
    reading.recordings,
    path,
    options,
    library.map(({ id }) => id),
  );
  const recordingIds = recordings.map(({ id }) => id);

  const file = basename(path);
  const plan = new Import(file);
  const withMedia = new Set(library.flatMap(({ id, media }) => (media ? id : [])));
  const known = new Set(library.map(({ media }) => media?.fingerprint));
  const found: Media[] = [];
  for (const recording of recordings) {
    const place = withMedia.has(recording.id) ? undefined : findMedia(recording, path);
    const media =
      place &&
      (await options.probe?.(place).catch((error: unknown) => {
        if (!(error instanceof Failure)) throw error;
        plan.notes.push(error.message);
      }));
    if (media && known.size < known.add(media.fingerprint).size) found.push(media);
  }

  project.applyTo(
    recordingIds,
    () => {
      for (const each of recordings)
        plan.add(each, contentsOf({ ...project.annotations(each.id), segments: [], pieces: [] }));
      return {
        name: `Import ${file}`,
        recordingId: recordings.length === 1 ? recordingIds[0] : null,
        changes: plan.changes,
      };
    },
    found,
  );

  const notes = [
    ...reading.notes,
    ...plan.notes,
    ...recordings.flatMap((recording) => misfit(project, recording, file)),
  ];
  const segments = plan.changes.filter(({ table }) => table === 'segments').length;
  const curves = recordings.flatMap(({ tracks }) => tracks.filter(({ curve }) => curve)).length;
  const counted = (count: number, noun: string): string =>
    `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
  const things = [
    ...(segments > 0 || curves === 0 ? [counted(segments, 'segment')] : []),
    ...(curves > 0 ? [counted(curves, 'curve')] : []),
  ];
  const summary = `Imported ${things.join(' and ')} from ${file} into ${listed(recordingIds, 3)}, as ${listed(plan.trackNames, 5)}.`;
  return { recordingIds, summary, notes };
}

/** Looks where the file says, and then beside it. Never on a strange machine, which would learn of the import. */
function findMedia({ id, media }: FileRecording, file: string): string | undefined {
  const stated = media && mediaPath(media.path);
  if (!stated || win32.parse(stated).name !== id) return undefined;
  const folder = dirname(resolve(file));
  return [stated, win32.basename(stated)].map((place) => placeOfMedia(folder, place)).find(isOrdinaryFile);
}

/** Times beyond the media are the mark of the wrong recording, or the wrong unit. */
function misfit(project: Project, { id, tracks }: FileRecording, file: string): string[] {
  const duration = project.recording(id).media?.duration ?? Infinity;
  const isLate = tracks.some(({ segments }) => segments.some(({ begin }) => begin > duration));
  if (tracks.some(({ curve, pieces }) => curve && pieces?.some(({ first }) => first * curve.step > duration)))
    return [`A curve of ${file} runs on after "${id}" ends: check that it belongs to it.`];
  return isLate ? [`Some segments of ${file} begin after "${id}" ends: check that they belong to it.`] : [];
}
