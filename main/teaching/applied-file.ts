import { resolve } from 'node:path';
import { chooseFor } from '#app/formats/choose.ts';
import { writeTable } from '#app/formats/csv.ts';
import { writeSeconds, type FileRecording, type Written } from '#app/formats/format.ts';
import type { Writer } from '#app/formats/formats.ts';
import { phoneTrackFor, type Card } from '#app/teaching/card.ts';
import { originOf } from '#app/teaching/propose.ts';
import { AXES } from '#app/teaching/subject.ts';
import type { Applied } from './worker.ts';

const DIGITS = 3;

/** What a model found, by recording, as the text of a file. */
export function writeApplied(
  all: ReadonlyMap<string, Applied>,
  card: Card,
  whole: boolean,
  format: Writer,
  path: string,
): Written {
  if (whole && (format.id === 'csv' || format.id === 'tsv')) {
    return { text: writeTable(verdictRows(all, card), format.id === 'csv' ? ',' : '\t'), notes: [] };
  }
  const recordings = Array.from(all, ([id, applied]) => recordingOf(id, applied, card));
  const chosen = chooseFor(format, recordings, undefined, path);
  const { text, notes } = format.write(chosen.recordings, resolve(path));
  return { text, notes: [...chosen.notes, ...notes] };
}

function verdictRows(all: ReadonlyMap<string, Applied>, card: Card): (string | number)[][] {
  const details = card.report.kind === 'affect' ? AXES : (['confidence'] as const);
  const rows = Array.from(all, ([id, { segments, affect }]) => {
    const [{ begin, end, label, confidence }] = segments;
    const values = details.map((name) => ({ ...affect, confidence })[name] ?? null);
    const numbers = values.map((value) => (value === null ? '' : Number(value.toFixed(DIGITS))));
    return [id, card.track, writeSeconds(begin), writeSeconds(end), label, ...numbers];
  });
  return [['recording', 'track', 'begin', 'end', 'label', ...details], ...rows];
}

function recordingOf(id: string, { media, segments, phones, curves }: Applied, card: Card): FileRecording {
  const made = { role: 'other', origin: originOf(card) } as const;
  const labelled = { ...made, name: card.track, segments };
  const drawn = curves ? AXES.map((axis) => ({ ...made, name: axis, segments: [], curve: curves[axis] })) : [];
  const sounded = phones ? [{ ...made, name: phoneTrackFor(card.track), segments: phones }] : [];
  const tracks = curves && segments.length === 0 ? drawn : [labelled, ...sounded, ...drawn];
  return { id, media: { path: media.path, info: media }, tracks };
}
