import { open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { newDraft } from './draft.ts';

/** Fills the empty file at `draft`. */
type Fill = (draft: string) => Promise<void>;

/** The file takes its name only once all of it is on disk. One that it replaces hands on its links and permissions. */
export async function writeWhole(path: string, content: string | Uint8Array | Fill): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const earlier = await stat(target).catch(() => undefined);
  if (earlier && !earlier.isFile()) throw new Error('it is not an ordinary file');
  const draft = newDraft(dirname(target));
  try {
    await using file = await open(draft, 'w', earlier?.mode);
    await (typeof content === 'function' ? content(draft) : file.writeFile(content));
    await file.sync();
    await file.close();
    await rename(draft, target);
  } catch (error) {
    await rm(draft).catch(() => undefined);
    throw error;
  }
}
