import { hash, randomUUID } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';

/** A folder may be shared, and a process id means something only on its own machine. */
const PREFIX = `.castline-${hash('sha256', hostname()).slice(0, 8)}-`;
const DRAFT = new RegExp(`^\\${PREFIX}(\\d+)-[\\da-f-]{36}\\.part`);

/** A hidden path in `folder` for something that is being written. Drafts that killed processes left there are removed. */
export function newDraft(folder: string): string {
  try {
    for (const name of readdirSync(folder)) {
      const writer = DRAFT.exec(name)?.[1];
      if (writer && hasEnded(Number(writer))) rmSync(join(folder, name), { recursive: true, force: true });
    }
  } catch {
    // If the folder is of no use, writing the draft will say why.
  }
  return join(folder, `${PREFIX}${process.pid}-${randomUUID()}.part`);
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
