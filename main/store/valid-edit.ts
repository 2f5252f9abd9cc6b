import { z } from 'zod';
import type { Edit, Table } from '#app/annotation/edit.ts';

const id = z.int();
const time = z.int().nonnegative();
const share = z.number().min(0).max(1);
// UTF-8 cannot hold half of a surrogate pair, so it would not come back as it went in.
const text = z.string().refine((value) => value.isWellFormed(), 'it holds a broken character');
const boxKey = z.object({ time: z.number(), x: z.number(), y: z.number(), width: z.number(), height: z.number() });

const extra = z.record(text, z.unknown()).optional();

const origin = z.discriminatedUnion('by', [
  z.object({
    by: z.literal('analyser'),
    analyser: text,
    engine: text,
    models: z.array(text),
    settings: z.record(text, z.union([text, z.number(), z.boolean()])),
  }),
  z.object({ by: z.literal('file'), file: text }),
  z.object({ by: z.literal('annotator'), annotator: text }),
]);

const ROWS: Readonly<Record<Table, z.ZodType>> = {
  tracks: z.object({
    id,
    recordingId: text,
    name: text.min(1),
    role: z.enum(['voices', 'shots', 'faces', 'costumes', 'people', 'other']),
    origin,
    position: z.number(),
    layout: z.enum(['lanes', 'packed']),
    hidden: z.boolean(),
    locked: z.boolean(),
    closed: z.boolean(),
    curve: z.object({ step: z.int().positive(), values: z.array(z.number()) }).nullable(),
    extra,
  }),
  labels: z.object({
    id,
    trackId: id,
    text,
    colour: z.int().nonnegative(),
    key: text.regex(/^[1-9]$/).nullable(),
    personId: id.nullable(),
    extra,
  }),
  segments: z
    .object({
      id,
      trackId: id,
      begin: time,
      end: time,
      label: text,
      confidence: share.nullable(),
      checked: z.boolean(),
      note: text,
      boxes: z
        .array(boxKey)
        .min(1)
        .refine((keys) => keys.every((key, n) => n === 0 || keys[n - 1].time <= key.time), 'they are out of order')
        .nullable(),
      extra,
    })
    .refine(({ begin, end }) => begin <= end, 'a segment cannot end before it begins'),
  links: z.object({ id, recordingId: text, voice: text, face: text, confidence: share, checked: z.boolean() }),
  people: z.object({ id, name: text }),
};

const identified = z.object({ id }).nullable();
const change = z
  .object({ table: z.enum(Object.keys(ROWS)), before: identified, after: identified })
  .refine(({ before, after }) => (before && after ? before.id === after.id : before || after), 'it must name one row');
const EDIT = z.object({ name: text, recordingId: text.nullable(), changes: z.array(change) });

/** What is wrong with an edit, in a few words, or null. */
export function flawIn(edit: Edit): string | null {
  let error: z.ZodError | undefined = EDIT.safeParse(edit).error;
  for (let n = 0; !error && n < edit.changes.length; n++) {
    const { table, after } = edit.changes[n];
    if (after) error = ROWS[table].safeParse(after).error;
  }
  if (!error) return null;
  const [{ path, message }] = error.issues;
  return path.length > 0 ? `its ${path.join('.')} is not valid (${message})` : message;
}
