import { Failure } from '../failure.ts';
import { audacity } from './audacity.ts';
import { castline } from './castline.ts';
import { csv, curves, tsv } from './csv.ts';
import { eaf } from './eaf/eaf.ts';
import { edl } from './edl.ts';
import type { Format, Reading } from './format.ts';
import { labelStudio } from './label-studio.ts';
import { lium } from './lium.ts';
import { mdtm } from './mdtm.ts';
import { rttm } from './rttm.ts';
import { srt } from './subtitles/srt.ts';
import { vtt } from './subtitles/vtt.ts';
import { textGrid } from './textgrid/textgrid.ts';
import { transcriber } from './transcriber.ts';
import { uem } from './uem.ts';

export type Writer = Format & Required<Pick<Format, 'write'>>;
type Reader = Format & Required<Pick<Format, 'read'>>;

/** Of the formats that share an extension, the first is the default. */
export const FORMATS: readonly Format[] = [
  rttm,
  eaf,
  textGrid,
  csv,
  audacity,
  tsv,
  curves,
  srt,
  vtt,
  castline,
  labelStudio,
  mdtm,
  uem,
  lium,
  transcriber,
  edl,
];

export const READERS: readonly Reader[] = FORMATS.filter((format): format is Reader => 'read' in format);
export const WRITERS: readonly Writer[] = FORMATS.filter((format): format is Writer => 'write' in format);

export function isAnnotationFile(file: string): boolean {
  return READERS.some((format) => fits(format, file));
}

/** The format follows from the file's extension and, where several share that, from its text. */
export function readText(text: string, file: string, formatId?: string): Reading {
  const candidates = candidatesFor(READERS, file, formatId, 'read');
  const format =
    candidates.find((each) => each.recognises?.(text)) ?? candidates.find((each) => !each.recognises) ?? candidates[0];
  return format.read(text, file);
}

export function writerFor(file: string, formatId?: string): Writer {
  return candidatesFor(WRITERS, file, formatId, 'written')[0];
}

function fits({ extensions }: Format, file: string): boolean {
  return extensions.some((extension) => file.toLowerCase().endsWith(`.${extension.toLowerCase()}`));
}

function candidatesFor<T extends Format>(able: readonly T[], file: string, id: string | undefined, verb: string): T[] {
  const isMeant = (format: Format): boolean => (id === undefined ? fits(format, file) : format.id === id.toLowerCase());
  const candidates = able.filter(isMeant);
  if (candidates.length > 0) return candidates;
  const unable = FORMATS.find(isMeant);
  if (unable)
    throw new Failure(`${file} cannot be ${verb}: ${unable.name} is for ${unable.read ? 'im' : 'ex'}port only.`);
  const either = (all: string[]): string => new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(new Set(all));
  if (id !== undefined) throw new Failure(`"${id}" is not a format: choose ${either(able.map((each) => each.id))}.`);
  const known = either(able.flatMap(({ extensions }) => extensions.map((extension) => `.${extension}`)));
  throw new Failure(`${file} is of no known format: its name must end in ${known}.`);
}
