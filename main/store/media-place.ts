import { hash } from 'node:crypto';
import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, win32 } from 'node:path';
import { cacheFolder } from '../media/cache.ts';

const WINDOWS_SHARE = /^[\\/]{2}([?.][\\/]UNC[\\/])?[^\\/]+[\\/]*[^\\/]*/i;
/** The usual places of automounters, and those of devices, through which any other place can be reached. */
const MOUNTED_ON_SIGHT = /^\/(net|smb|cifs|afs|Network\/Servers|dev|proc|sys)\/[^/]+/i;

/** The share or device that an absolute path is on. Merely asking whether such a file exists can call another machine. */
export function shareOf(path: string): string | undefined {
  return (WINDOWS_SHARE.exec(path) ?? MOUNTED_ON_SIGHT.exec(path))?.[0].toLowerCase();
}

function markOf(share: string): string {
  return join(cacheFolder(), 'shares', hash('sha256', share));
}

/** Notes that the user chose a file here, so that projects may lead to its share from now on. */
export function trustPlace(path: string): void {
  const share = shareOf(path);
  if (share === undefined) return;
  try {
    mkdirSync(dirname(markOf(share)), { recursive: true, mode: 0o700 });
    writeFileSync(markOf(share), '');
  } catch {
    // The recording is then shown as missing.
  }
}

/**
 * Where to look for media that a file in `folder` names. For an address, or a share that is neither the folder's own
 * nor one that the user has taken media from, that is in the folder itself.
 */
export function placeOfMedia(folder: string, stated: string): string {
  const path = resolve(folder, stated);
  const share = shareOf(path);
  const isTrusted = share === undefined || share === shareOf(folder) || existsSync(markOf(share));
  return isTrusted && !/^\w{2,}:[\\/]/.test(stated) ? path : join(folder, win32.basename(path));
}

/** A pipe or a device is none: opening it could wait for ever. */
export function isOrdinaryFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
