import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const KEPT = join(import.meta.dirname, '../.cache/bench');

/**
 * A folder that `make` fills once and later runs reuse. Change the name when its contents should change.
 * It is made in place, since a virtual environment cannot be moved, and made again if `make` did not finish.
 */
export async function kept(name: string, make: (folder: string) => Promise<void> | void): Promise<string> {
  const folder = join(KEPT, name);
  const finished = join(folder, '.finished');
  if (existsSync(finished)) return folder;
  console.error(`Making ${name}, once.`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await make(folder);
  writeFileSync(finished, '');
  return folder;
}
