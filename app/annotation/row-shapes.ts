import { z } from 'zod';
import { MOST_VALUES, PIECE_LENGTH } from './curve.ts';
import type { Table } from './edit.ts';
import { AXES } from './track.ts';

export const id = z.int();
const time = z.int().nonnegative();
const share = z.number().min(0).max(1);
// UTF-8 cannot hold half of a surrogate pair, so it would not come back as it went in.
export const text = z.string().refine((value) => value.isWellFormed(), 'it holds a broken character');
const boxKey = z.object({ time: z.number(), x: z.number(), y: z.number(), width: z.number(), height: z.number() });

const role = z.enum(['voices', 'shots', 'faces', 'costumes', 'people', 'other']);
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

export const SEGMENT = z.object({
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
});
export const IN_ORDER = [
  ({ begin, end }: { begin: number; end: number }): boolean => begin <= end,
  'a segment cannot end before it begins',
] as const;

export const RANGE = z.tuple([z.number(), z.number()]).refine(([low, high]) => low < high, 'its ends are out of order');
const CURVE = z.object({
  step: z.int().positive(),
  values: z.array(z.number()),
  range: RANGE.optional(),
  axis: z.enum(AXES).optional(),
});

/** What a row of each table must be, when it comes from outside. */
export const ROWS = {
  tracks: z.object({
    id,
    recordingId: text,
    name: text.min(1),
    role,
    origin,
    position: z.number(),
    layout: z.enum(['lanes', 'packed']),
    hidden: z.boolean(),
    locked: z.boolean(),
    closed: z.boolean(),
    curve: CURVE.nullable(),
    silences: z.array(z.object({ begin: time, end: time })).optional(),
    extra,
  }),
  labels: z.object({
    id,
    trackId: id,
    text,
    colour: z.int().nonnegative(),
    key: text.regex(/^[1-9]$/).nullable(),
    personId: id.nullable(),
    apart: z.array(z.object({ role, text })).optional(),
    notPerson: z.literal(true).optional(),
    extra,
  }),
  segments: SEGMENT.refine(...IN_ORDER),
  pieces: z.object({
    id,
    trackId: id,
    first: z.int().nonnegative().lt(MOST_VALUES).multipleOf(PIECE_LENGTH),
    values: z.array(z.number().nullable()).length(PIECE_LENGTH),
  }),
  links: z.object({ id, recordingId: text, voice: text, face: text, confidence: share, checked: z.boolean() }),
  people: z.object({ id, name: text }),
} satisfies Record<Table, z.ZodType>;
