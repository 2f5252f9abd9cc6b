import { dirname, resolve, win32 } from 'node:path';
import type { Selection } from '#app/api.ts';
import { chooseFor } from '#app/formats/choose.ts';
import type { FileRecording } from '#app/formats/format.ts';
import { writerFor } from '#app/formats/formats.ts';
import { mediaPath, named, type Naming } from './naming.ts';
import { readAnnotations } from './read-index.ts';
import { writeExport } from './write-export.ts';

export interface Conversion extends Selection, Naming {
  /** The id of the format to read. By default the file's extension gives it. */
  readonly from?: string;
}

/** Writes the file whole or not at all. Gives a sentence for each thing that did not carry over as it was. */
export async function convertFile(input: string, output: string, conversion: Conversion = {}): Promise<string[]> {
  const format = writerFor(output, conversion.format);
  const reading = await readAnnotations(input, conversion.from);
  const all = named(reading.recordings, input, conversion).map((recording) => placed(recording, input));
  const chosen = chooseFor(format, all, conversion.track, input);
  const { text, notes } = format.write(chosen.recordings, resolve(output));
  await writeExport(output, text, [input]);
  return [...reading.notes, ...chosen.notes, ...notes];
}

/** A relative path to media starts from the file that gives it. */
function placed(recording: FileRecording, file: string): FileRecording {
  if (!recording.media) return recording;
  const path = mediaPath(recording.media.path);
  const isPlaced = win32.isAbsolute(path) || /^\w+:/.test(path);
  return { ...recording, media: { ...recording.media, path: isPlaced ? path : resolve(dirname(file), path) } };
}
