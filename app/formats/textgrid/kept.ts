import { z } from 'zod';
import type { FileSegment, FileTrack } from '../format.ts';

// What is kept of a TextGrid in the `extra` of rows, and how tiers say what they cannot otherwise hold.

const span = z.tuple([z.int(), z.int()]);

const TIER = z.object({
  /** The time that its file covered. */
  domain: span,
  points: z.boolean(),
  /** Boundaries between two empty intervals, which no segment shows. */
  boundaries: z.array(z.int()),
  /** Its name in the file, where that was empty or another tier's too, and the name that stands in. */
  renamed: z.object({ from: z.string(), to: z.string() }).optional(),
});

/** Kept only where a time is negative. */
const INTERVAL = z.object({ span });

export type KeptTier = z.infer<typeof TIER>;

export function keptTier({ extra }: FileTrack): KeptTier | undefined {
  return extra?.textgrid ? TIER.safeParse(extra.textgrid).data : undefined;
}

export function keptSpan({ extra }: FileSegment): [number, number] | undefined {
  return extra?.textgrid ? INTERVAL.safeParse(extra.textgrid).data?.span : undefined;
}

/** Joins a track's name to a label or a number in the names of its tiers: "voices // Ana", "words // 2". */
export const JOINT = ' // ';

/** An empty interval is a gap, so a segment with no label is given a space, and one of spaces alone is given one more. */
export function intervalText(label: string): string {
  return /^ *$/.test(label) ? `${label} ` : label;
}

export function intervalLabel(text: string): string {
  return /^ +$/.test(text) ? text.slice(1) : text;
}
