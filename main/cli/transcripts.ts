import { extname, parse, win32 } from 'node:path';
import type { Labelled } from '#app/annotation/segment.ts';
import { span } from '#app/annotation/time.ts';
import { Failure } from '#app/failure.ts';
import { listed } from '#app/formats/choose.ts';
import { readIndex, readTextFile } from '../exchange/read-index.ts';

/** What a line of a table begins with, and a line of prose does not. */
const TIMED = /^\s*\d+[.,]?\d*\t/m;

/** What is said in each media file, by a file of plain text or of annotations. */
export async function readTranscripts(
  path: string,
  files: readonly string[],
  wanted?: string,
): Promise<Map<string, Labelled[]>> {
  const { text } = await readTextFile(path);
  const isPlain = ['.txt', '.lab'].includes(extname(path).toLowerCase()) && !TIMED.test(text);
  const entries = isPlain ? [{ ...span(0, Infinity), label: text, recording: '', track: '' }] : await readIndex(path);
  if (entries.length === 0) throw new Failure(`${path} holds no words.`);
  const byRecording = Map.groupBy(entries, ({ recording }) => recording);
  const byFile = Map.groupBy(entries, ({ recording }) => win32.basename(recording));
  return new Map(
    files.map((file) => {
      const { name, base } = parse(file);
      const only = files.length === 1 && byRecording.size === 1 ? entries : undefined;
      const own = byRecording.get(name) ?? byFile.get(base) ?? only;
      if (!own) throw new Failure(`${path} has no text for a recording called “${name}”.`);
      const tracks = new Set(own.map(({ track }) => track));
      if (wanted !== undefined && !tracks.has(wanted)) throw new Failure(`${path} has no track called “${wanted}”.`);
      if (wanted === undefined && tracks.size > 1)
        throw new Failure(`${path} has the tracks ${listed(tracks)}: export only the transcript.`);
      return [
        file,
        own.filter(({ track }) => track === (wanted ?? track)).map(({ begin, end, label }) => ({ begin, end, label })),
      ];
    }),
  );
}
