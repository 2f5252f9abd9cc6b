import { createHash } from 'node:crypto';
import { z } from 'zod';
import entries from '../../resources/models.json' with { type: 'json' };

const Entry = z.strictObject({
  id: z.string(),
  role: z.enum(['speaker-segmentation', 'speaker-embedding', 'face-detection', 'face-embedding']),
  family: z.string(),
  title: z.string(),
  file: z.string(),
  /** Where it is downloaded from. With neither this nor `package`, it is used only if it lies in the models folder. */
  url: z.url({ protocol: /^https$/, hostname: /^huggingface\.co$/ }).optional(),
  /** The installed npm package that carries `file`. */
  package: z.string().optional(),
  sha256: z.hash('sha256'),
  /** In bytes. */
  size: z.int().positive(),
  licence: z.string(),
  credit: z.string(),
  settings: z.record(z.string(), z.number()),
});

export type ModelEntry = z.infer<typeof Entry>;
export type Role = ModelEntry['role'];

/** Within a role, the preferred model comes first. */
export const MANIFEST: readonly ModelEntry[] = z.array(Entry).parse(entries);

export function isGenuine(entry: ModelEntry, bytes: Uint8Array): boolean {
  return createHash('sha256').update(bytes).digest('hex') === entry.sha256;
}
