import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';

/** Ends the name of a file that is still being written. */
export const UNFINISHED = '.part';
/** Milliseconds without a write after which such a file belongs to a process that died. */
const ABANDONED = 10 * 60_000;
/** The cache may have been put in a folder that holds other things. */
const FINGERPRINT = /^[0-9a-f]{32}$/;

interface Entry {
  readonly folder: string;
  readonly used: number;
  readonly bytes: number;
  readonly busy: boolean;
}

/** Removes the folders of the recordings used longest ago, until the rest fit in `limit` bytes. */
export async function evict(root: string, limit: number, spared: string): Promise<void> {
  const entries: Entry[] = [];
  for (const name of await readdir(root).catch(() => [])) {
    // Another process may remove anything at any moment.
    const entry = FINGERPRINT.test(name) && (await measure(join(root, name)).catch(() => null));
    if (entry) entries.push(entry);
  }
  let total = entries.reduce((sum, { bytes }) => sum + bytes, 0);
  for (const { folder, bytes, busy } of entries.sort((first, second) => first.used - second.used)) {
    if (total <= limit) return;
    if (busy || folder === spared) continue;
    await rm(folder, { recursive: true, force: true }).catch(() => {});
    total -= bytes;
  }
}

async function measure(folder: string): Promise<Entry> {
  const used = (await stat(folder)).mtimeMs;
  let bytes = 0;
  let busy = false;
  for (const name of await readdir(folder)) {
    const { size, mtimeMs } = await stat(join(folder, name));
    const unfinished = name.endsWith(UNFINISHED);
    if (unfinished && Date.now() - mtimeMs > ABANDONED) {
      await rm(join(folder, name), { force: true });
      continue;
    }
    bytes += size;
    busy ||= unfinished;
  }
  return { folder, used, bytes, busy };
}
