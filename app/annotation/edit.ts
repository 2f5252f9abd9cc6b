import type { Annotations } from './recording.ts';

export type Table = keyof Annotations;
export type Row<T extends Table> = Annotations[T][number];

/** One row, as it was and as it becomes. Null is absence, so this also adds and removes. */
export type Change<T extends Table = Table> = {
  [Each in T]: { readonly table: Each; readonly before: Row<Each> | null; readonly after: Row<Each> | null };
}[T];

/**
 * One step of undo. Its changes apply in order, all or none, and each only where the row still equals `before`.
 * Nothing cascades: an edit that removes a track removes its segments and labels first, so its inverse restores them.
 */
export interface Edit {
  /** For the history: "Split segment". */
  readonly name: string;
  /** Where it happened, or null for an edit across the project. */
  readonly recordingId: string | null;
  readonly changes: readonly Change[];
  /** Made by a held key, or a rating under way. It joins the step before, if that began by doing the same. */
  readonly continues?: boolean;
  /** A machine's work, which arrives while the user is at theirs. What they have undone can still be redone after it. */
  readonly keepsRedo?: boolean;
}

export function added<T extends Table>(table: T, row: Row<T>): Change {
  return { table, before: null, after: row } as Change;
}

export function removed<T extends Table>(table: T, row: Row<T>): Change {
  return { table, before: row, after: null } as Change;
}

export function changed<T extends Table>(table: T, row: Row<T>, fields: Partial<Row<T>>): Change {
  return { table, before: row, after: { ...row, ...fields } } as Change;
}

export function invert(edit: Edit): Edit {
  const changes = edit.changes.map(({ table, before, after }) => ({ table, before: after, after: before }) as Change);
  return { ...edit, changes: changes.reverse() };
}
