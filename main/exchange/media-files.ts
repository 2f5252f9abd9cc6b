import { readdir, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { fileFailure } from './file-failure.ts';

/** What counts as media in a folder, where notes and annotations lie too. A file that is named is tried regardless. */
export const MEDIA_EXTENSIONS: readonly string[] = [
  ...'3gp asf avi dv flv m2ts m2v m4v mkv mov mp4 mpeg mpg mts mxf ogv ts vob webm wmv'.split(' '),
  ...'aac ac3 aif aifc aiff amr au caf flac m4a m4b mka mp2 mp3 oga ogg opus sph w64 wav wma'.split(' '),
];

export const STILL_EXTENSIONS: readonly string[] = ['jpeg', 'jpg', 'png'];

export interface MediaFiles {
  readonly files: string[];
  /** A sentence for each folder that cannot be read, or was named and holds no media. */
  readonly failures: string[];
}

/** Replaces each folder by the media files in and below it, in natural order. Hidden names are passed over. */
export async function findMediaFiles(
  paths: readonly string[],
  extensions: readonly string[] = MEDIA_EXTENSIONS,
): Promise<MediaFiles> {
  const files: string[] = [];
  const failures: string[] = [];
  const { compare } = new Intl.Collator('en', { numeric: true });

  async function search(folder: string): Promise<void> {
    const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
      failures.push(fileFailure(folder, 'read', error).message);
      return [];
    });
    for (const entry of entries.sort((first, second) => compare(first.name, second.name))) {
      if (entry.name.startsWith('.')) continue;
      const path = join(folder, entry.name);
      if (entry.isDirectory()) await search(path);
      else if (extensions.includes(extname(path).slice(1).toLowerCase())) files.push(path);
    }
  }

  for (const path of paths) {
    const before = files.length + failures.length;
    if ((await stat(path).catch(() => null))?.isDirectory()) await search(path);
    else files.push(path);
    if (files.length + failures.length === before) failures.push(`${path} holds no sound or video files.`);
  }
  return { files, failures };
}
