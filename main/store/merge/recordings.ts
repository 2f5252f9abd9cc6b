import { relative, resolve, sep } from 'node:path';
import { uniqueName } from '#app/annotation/unique-name.ts';
import { checkedInfo } from '../check-rows.ts';
import { isOrdinaryFile, placeOfMedia } from '../media-place.ts';
import type { Merging } from './merging.ts';

interface Stored {
  readonly id: string;
  readonly path: string | null;
  readonly fingerprint: string | null;
  readonly info: string | null;
  readonly overwritten: number;
  readonly removed: number;
}

/**
 * Gives the target's id for each of the source's recordings. Two are one if their media are, whatever they are called,
 * or if they share an id and one of them has no media.
 */
export function mergeRecordings({ source, target, notes }: Merging): Map<string, string> {
  const find = (column: string, value: unknown): Stored | undefined =>
    target.rows<Stored>(`SELECT * FROM recordings WHERE ${column} = ?`, value)[0];
  const isThere = ({ path, overwritten }: Stored): boolean =>
    path !== null && !overwritten && isOrdinaryFile(placeOfMedia(target.folder, path));
  const recordings = source.rows<Stored>('SELECT * FROM recordings ORDER BY rowid');
  const ownIds = new Set(recordings.map(({ id }) => id));
  const ids = new Map<string, string>();

  for (const stored of recordings) {
    if (stored.path !== null) checkedInfo(source, stored.id, stored.info ?? 'null');
    const path = stored.path && relative(target.folder, resolve(source.folder, stored.path)).replaceAll(sep, '/');
    const [arriving, namesake] = [{ ...stored, path }, find('id', stored.id)];
    const known =
      find('fingerprint', stored.fingerprint) ?? (path === null || namesake?.path === null ? namesake : undefined);
    const id =
      known?.id ?? (namesake ? uniqueName(stored.id, (each) => ownIds.has(each) || !!find('id', each)) : stored.id);
    const media =
      known && (path === null || isThere(known) || (known.path !== null && !isThere(arriving))) ? known : arriving;
    target.run(
      `INSERT INTO recordings (id, path, fingerprint, info, overwritten, removed) VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT (id) DO UPDATE SET path = excluded.path, fingerprint = excluded.fingerprint, info = excluded.info,
         overwritten = excluded.overwritten, removed = removed AND excluded.removed`,
      id,
      media.path,
      media.fingerprint,
      media.info,
      media.overwritten,
      stored.removed,
    );
    ids.set(stored.id, id);
    const reason = known ? 'which has the same media' : 'since other media have its name';
    if (id !== stored.id) notes.push(`The recording "${stored.id}" of ${source.path} is now "${id}", ${reason}.`);
  }
  return ids;
}
