import { z } from 'zod';
import type { FileLabel, FileSegment, FileTrack } from '../format.ts';
import type { XmlElement } from '../xml.ts';
import { STEREOTYPES, type Stereotype } from './schema.ts';

// What is kept of an EAF in the `extra` of rows, and of Castline's tracks in a property of an EAF.

const name = z.string().regex(/^[A-Z_\d]+$/);
const attributes = z.record(name, z.string());
const span = z.tuple([z.int(), z.int()]);
const xml: z.ZodType<XmlElement> = z.object({
  name,
  attributes,
  text: z.string(),
  children: z.lazy(() => z.array(xml)),
});

const TIER = z.object({
  /** Tells apart the files that were imported into one recording. */
  source: z.string(),
  attributes,
  /** The other tiers that the track was read from. */
  aliases: z.array(z.string()).optional(),
  stereotype: z.enum(Object.keys(STEREOTYPES) as Stereotype[]).optional(),
  /** All of the file but its tiers and time slots. */
  document: xml.optional(),
});

const ANNOTATION = z.object({
  source: z.string(),
  id: z.string(),
  parent: z.string().optional(),
  /** Its times in the file, where an export must know whether it has been moved. */
  span: span.optional(),
  /** Whether the slots of its begin and its end had no time. */
  untimed: z.tuple([z.boolean(), z.boolean()]).optional(),
  attributes: attributes.optional(),
  /** The label of which its attributes were true. */
  value: z.string().optional(),
});

/** The id of its entry, or null for a value that was in use though the vocabulary lacked it. */
const ENTRY = z.object({ entry: z.string().nullable() });

export type KeptTier = z.infer<typeof TIER>;
export type KeptAnnotation = z.infer<typeof ANNOTATION>;

export function keptTier({ extra }: FileTrack): KeptTier | undefined {
  return extra?.eaf ? TIER.safeParse(extra.eaf).data : undefined;
}

export function keptAnnotation({ extra }: FileSegment): KeptAnnotation | undefined {
  return extra?.eaf ? ANNOTATION.safeParse(extra.eaf).data : undefined;
}

export function keptEntry({ extra }: FileLabel): string | null | undefined {
  return extra?.eaf ? ENTRY.safeParse(extra.eaf).data?.entry : undefined;
}

export const RECEIPT_PROPERTY = 'castline';

const RECEIPT = z.object({
  tracks: z.array(
    z.object({
      name: z.string(),
      role: z.enum(['voices', 'shots', 'faces', 'costumes', 'people', 'other']).optional(),
      layout: z.enum(['lanes', 'packed']).optional(),
      /** Whether there is a tier for each label. */
      byLabel: z.boolean(),
      tiers: z.array(attributes),
    }),
  ),
  /** Each holds only while the annotation is still as it was written. */
  annotations: z.array(
    z.object({
      id: z.string(),
      written: span,
      /** Null for one that only fills a gap. */
      segment: z.object({ span, label: z.string() }).nullable(),
    }),
  ),
});

/** What an export did to fit tracks into tiers, so that an import can undo it. */
export type Receipt = z.infer<typeof RECEIPT>;

export function readReceipt(text: string | undefined): Receipt {
  try {
    return RECEIPT.parse(JSON.parse(text ?? ''));
  } catch {
    // The tiers are whole without it.
    return { tracks: [], annotations: [] };
  }
}
