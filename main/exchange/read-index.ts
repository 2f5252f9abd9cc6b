import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { Failure } from '#app/failure.ts';
import { entriesOf, type Entry } from '#app/formats/entries.ts';
import type { Reading } from '#app/formats/format.ts';
import { readText } from '#app/formats/formats.ts';
import { fileFailure } from './file-failure.ts';

/** About three million segments. */
const MOST_MEGABYTES = 200;

/** Every segment of an annotation file, as one flat list. */
export async function readIndex(path: string): Promise<Entry[]> {
  return entriesOf((await readAnnotations(path)).recordings);
}

/** Reads an annotation file, by default in the format that its extension names. */
export async function readAnnotations(path: string, formatId?: string): Promise<Reading> {
  const unreadable = (error: unknown): never => {
    throw fileFailure(path, 'read', error);
  };
  const { size } = await stat(path).catch(unreadable);
  if (size > MOST_MEGABYTES * 1e6) throw new Failure(`${path} is larger than the limit of ${MOST_MEGABYTES} MB.`);
  const bytes = await readFile(path).catch(unreadable);
  if (!isUtf8(bytes)) throw new Failure(`${path} is not UTF-8 text: save it again with that encoding.`);
  return readText(new TextDecoder().decode(bytes), path, formatId);
}
