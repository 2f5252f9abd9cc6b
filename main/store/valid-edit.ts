import { z } from 'zod';
import type { Edit } from '#app/annotation/edit.ts';
import { id, ROWS, text } from '#app/annotation/row-shapes.ts';

const identified = z.object({ id }).nullable();
const change = z
  .object({ table: z.enum(Object.keys(ROWS)), before: identified, after: identified })
  .refine(({ before, after }) => (before && after ? before.id === after.id : before || after), 'it must name one row');
const EDIT = z.object({ name: text, recordingId: text.nullable(), changes: z.array(change) });

/** Whether it has the outline of an edit, whatever its rows hold. */
export function isEdit(edit: unknown): boolean {
  return EDIT.safeParse(edit).success;
}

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
