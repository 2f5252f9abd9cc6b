import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { Failure } from '#app/failure.ts';
import { entriesOf, type Entry } from '#app/formats/entries.ts';
import type { Reading } from '#app/formats/format.ts';
import { readText } from '#app/formats/formats.ts';
import { fileFailure } from './file-failure.ts';
import { MEDIA_EXTENSIONS } from './media-files.ts';

/** About three million segments. */
const MOST_MEGABYTES = 200;
const MOST_TRACKS = 1000;
/** A few accented letters cannot tell one 8-bit encoding from another, so only the commonest is considered. */
const ENCODINGS = ['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32', 'windows-1252'];

/** Every segment of an annotation file, as one flat list. */
export async function readIndex(path: string): Promise<Entry[]> {
  return entriesOf((await readAnnotations(path)).recordings);
}

/** In whatever encoding it was saved. `ifBinary` completes the sentence for a file that is no text. */
export async function readTextFile(
  path: string,
  mostMegabytes: number = MOST_MEGABYTES,
  ifBinary: string = 'is not text in a known encoding: save it again as UTF-8',
): Promise<{ text: string; notes: string[] }> {
  const unreadable = (error: unknown): never => {
    throw fileFailure(path, 'read', error);
  };
  const status = await stat(path).catch(unreadable);
  // A pipe or a device may never end.
  if (!status.isFile() && !status.isDirectory()) throw new Failure(`${path} is not an ordinary file.`);
  if (status.size > mostMegabytes * 1e6) throw new Failure(`${path} is larger than the limit of ${mostMegabytes} MB.`);
  const bytes = await readFile(path).catch(unreadable);
  // The detector takes text that starts with "BM" for a bitmap, so it is asked only about what is not UTF-8.
  const { encoding } =
    isUtf8(bytes) && !bytes.includes(0)
      ? { encoding: 'utf-8' }
      : chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  const text = encoding && iconv.decode(bytes, encoding);
  if (text === null || text.includes('\0')) throw new Failure(`${path} ${ifBinary}.`);
  const isGuess = /1252/.test(encoding ?? '') && /\P{ASCII}/u.test(text);
  const guess = `${path} is read as Western European text. If its letters look wrong, save it again as UTF-8.`;
  return { text, notes: isGuess ? [guess] : [] };
}

/** Reads an annotation file, by default in the format that its extension names. */
export async function readAnnotations(path: string, formatId?: string): Promise<Reading> {
  const isMedia = MEDIA_EXTENSIONS.includes(extname(path).slice(1).toLowerCase());
  const ifBinary = isMedia ? 'is a recording, not an annotation file: analyse it instead' : undefined;
  const { text, notes: guesses } = await readTextFile(path, MOST_MEGABYTES, ifBinary);
  const { recordings, notes } = readText(text, path, formatId);
  if (text.trim() === '') return { recordings: [], notes: [] };
  if (recordings.some(({ tracks }) => tracks.length > MOST_TRACKS)) {
    throw new Failure(`${path} has more tracks in one recording than the limit of ${MOST_TRACKS}.`);
  }
  return { recordings, notes: [...guesses, ...notes] };
}
