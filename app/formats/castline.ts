import { z } from 'zod';
import { IN_ORDER, ROWS, SEGMENT, text } from '../annotation/row-shapes.ts';
import { Failure } from '../failure.ts';
import type { FileRecording, Format, Reading, Written } from './format.ts';
import { parseJson, shaped } from './json-text.ts';

/** Rises when an earlier Castline would misread what is written. */
const VERSION = 1;

const segment = SEGMENT.omit({ id: true, trackId: true })
  .partial({ confidence: true, checked: true, note: true, boxes: true })
  .refine(...IN_ORDER);
const label = ROWS.labels
  .omit({ id: true, trackId: true, personId: true })
  .partial({ colour: true, key: true })
  .extend({ person: text.optional(), personKey: z.int().optional() });
const pieces = z
  .array(ROWS.pieces.omit({ id: true, trackId: true }))
  .refine((all) => new Set(all.map(({ first }) => first)).size === all.length, 'two of them start at one place');
const track = ROWS.tracks
  .omit({ id: true, recordingId: true, position: true })
  .partial()
  .extend({ name: text, labels: z.array(label).optional(), segments: z.array(segment), pieces: pieces.optional() })
  .refine(({ curve, pieces: own }) => curve || !own?.length, 'it has pieces and no curve');
const recording = z.object({
  id: text,
  media: z.object({ path: text }).optional(),
  tracks: z.array(track),
  links: z.array(ROWS.links.omit({ id: true, recordingId: true })).optional(),
});

/** All that the model holds, with times in microseconds. */
export const castline = {
  id: 'json',
  name: 'Castline JSON',
  extensions: ['json'],
  holdsRecordings: true,
  holdsTracks: true,
  holdsCurves: 'beside',
  recognises: (json) => /"format"\s*:\s*"castline"/.test(json),
  read,
  write,
} satisfies Format;

function read(json: string, file: string): Reading {
  const parsed = parseJson(json, file);
  const { version } = shaped(z.object({ version: z.int().positive() }), parsed, file);
  if (version > VERSION) throw new Failure(`${file} was written by a later Castline: update this one to read it.`);
  const { recordings } = shaped(z.object({ recordings: z.array(recording) }), parsed, file);
  return { recordings: recordings as readonly unknown[] as FileRecording[], notes: [] };
}

function write(all: readonly FileRecording[]): Written {
  const recordings = all.map(({ media, ...rest }) => ({ ...rest, media: media && { path: media.path } }));
  // A line for each track, label, segment and piece lets two files be compared. No string holds these marks unescaped.
  const json = JSON.stringify({ format: 'castline', version: VERSION, recordings });
  return { text: `${json.replace(/\{"(?:id|name|text|begin|first|voice)":/g, '\n$&')}\n`, notes: [] };
}
