import { mkdir, readdir, rename, rm, rmdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Media } from '#app/annotation/recording.ts';
import { span } from '#app/annotation/time.ts';
import { Failure } from '#app/failure.ts';
import { writeTable } from '#app/formats/csv.ts';
import { fileNameFrom } from '#app/formats/file-name.ts';
import { type FileTrack, writeSeconds } from '#app/formats/format.ts';
import type { ClipRequest } from '../media/clip.ts';
import { newDraft } from './draft.ts';
import { fileFailure } from './file-failure.ts';
import { writeWhole } from './write-whole.ts';

export interface ClipSource {
  readonly id: string;
  readonly media: Media;
  /** Indexes the media's sounds. */
  readonly stream: number;
  readonly track: FileTrack;
}

/** Makes a folder of one WAV file for each segment, and manifest.csv. It takes its name only once all is in it. */
export async function writeClips(
  sources: readonly ClipSource[],
  folder: string,
  writeClip: (request: ClipRequest) => Promise<void>,
): Promise<string[]> {
  const present = await readdir(folder).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? null : [folder],
  );
  if (present?.length) throw new Failure(`${folder} already exists: clips need a new or empty folder.`);

  const all = sources.flatMap(({ id, media, stream, track }) =>
    track.segments.map(({ begin, end, label }) => ({
      id,
      media,
      stream,
      track: track.name,
      label,
      ...span(begin, Math.min(end, media.duration)),
    })),
  );
  const clips = all.filter(({ begin, end }) => begin < end);
  // The number makes names unique, and keeps a label such as "con" from being a device on Windows.
  const names = clips.map(
    ({ id, label }, n) =>
      `${`${n + 1}`.padStart(Math.max(4, `${clips.length}`.length), '0')}_${fileNameFrom(id)}_${fileNameFrom(label)}.wav`,
  );
  const rows = clips.map(({ id, track, begin, end, label }, n) => [
    id,
    track,
    writeSeconds(begin),
    writeSeconds(end),
    label,
    names[n],
  ]);

  const draft = newDraft(dirname(resolve(folder)));
  try {
    await mkdir(draft);
    for (const [n, { media, stream, begin, end }] of clips.entries())
      await writeClip({ media, stream, span: { begin, end }, path: join(draft, names[n]) });
    await writeWhole(
      join(draft, 'manifest.csv'),
      writeTable([['recording', 'track', 'begin', 'end', 'label', 'file'], ...rows], ','),
    );
    // Windows renames nothing onto a folder, even an empty one.
    if (present) await rmdir(folder);
    await rename(draft, folder);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    throw error instanceof Failure ? error : fileFailure(folder, 'written', error);
  }
  const empty = all.length - clips.length;
  return empty > 0
    ? [`Segments that have no length, or begin after their recording ends, have no clip (${empty}).`]
    : [];
}
