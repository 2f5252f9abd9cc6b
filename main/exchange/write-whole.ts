import { realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { newDraft } from './draft.ts';

/** The file takes its name only once all of it is on disk. One that it replaces hands on its links and permissions. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const earlier = await stat(target).catch(() => undefined);
  if (earlier && !earlier.isFile()) throw new Error('it is not an ordinary file');
  const draft = newDraft(dirname(target));
  try {
    await writeFile(draft, content, { mode: earlier?.mode, flush: true });
    await rename(draft, target);
  } catch (error) {
    await rm(draft).catch(() => undefined);
    throw error;
  }
}
