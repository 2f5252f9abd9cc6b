import { access, constants } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { Failure } from '#app/failure.ts';
import { fileFailure } from './file-failure.ts';
import { MEDIA_EXTENSIONS } from './media-files.ts';
import { spareSources } from './spare-sources.ts';
import { writeWhole } from './write-whole.ts';

async function spareOthers(path: string, sources: readonly string[]): Promise<void> {
  const extension = extname(path).slice(1).toLowerCase();
  const isPrecious = /^castline(-wal|-shm|-journal)?$/.test(extension) || MEDIA_EXTENSIONS.includes(extension);
  if (isPrecious) throw new Failure(`${path} is named as a project or a recording is: choose another name.`);
  await spareSources(path, sources);
}

/** Fails now where writing is sure to fail, for work that takes long to make. */
export async function checkExportPlace(path: string, sources: readonly string[]): Promise<void> {
  await spareOthers(path, sources);
  await access(dirname(path), constants.W_OK).catch((error: unknown) => {
    throw fileFailure(path, 'written', error);
  });
}

/** Writes whole or not at all, and never over a project, a recording, or one of the files that it was made from. */
export async function writeExport(path: string, text: string, sources: readonly string[]): Promise<void> {
  await spareOthers(path, sources);
  await writeWhole(path, text).catch((error: unknown) => {
    throw fileFailure(path, 'written', error);
  });
}
