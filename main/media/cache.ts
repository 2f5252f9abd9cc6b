import { randomUUID } from 'node:crypto';
import { mkdir, open, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import type { Media } from '#app/annotation/recording.ts';
import { evict, UNFINISHED } from './eviction.ts';

const DEFAULT_GIGABYTES = 20;
/** The cache is measured about once for each such share of its limit that is written. */
const MEASURING_SHARE = 0.01;

export function cacheFolder(): string {
  return resolve(process.env.CASTLINE_CACHE || envPaths('castline', { suffix: '' }).cache);
}

function cacheLimit(): number {
  const gigabytes = Number(process.env.CASTLINE_CACHE_GB);
  return (gigabytes > 0 ? gigabytes : DEFAULT_GIGABYTES) * 1e9;
}

function pathOf({ fingerprint }: Media, name: string): string {
  // The fingerprint may come from someone else's project file, so it is not trusted to be a plain name.
  return join(cacheFolder(), 'media', fingerprint.slice(0, 64).replace(/\W/g, '_') || '_', name);
}

/** The path of a cached file, which is marked as just used, or null. */
export async function findCached(media: Media, name: string): Promise<string | null> {
  const path = pathOf(media, name);
  if (!(await stat(path).catch(() => null))) return null;
  const now = new Date();
  await utimes(dirname(path), now, now).catch(() => {});
  return path;
}

type Write = (path: string) => Promise<void>;

/** Has `write` make a file, which enters the cache whole or not at all. Of two that race, either may stay. */
export function writeCached(media: Media, name: string, write: Write): Promise<string> {
  return writeOnce(media, name, write).catch((error: NodeJS.ErrnoException) => {
    // The cache was deleted meanwhile.
    if (error.code === 'ENOENT') return writeOnce(media, name, write);
    throw error;
  });
}

async function writeOnce(media: Media, name: string, write: Write): Promise<string> {
  const path = pathOf(media, name);
  const draft = `${path}.${randomUUID()}${UNFINISHED}`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  try {
    await write(draft);
    const size = await flush(draft);
    await rename(draft, path).catch(async (error: unknown) => {
      // Windows will not replace a rival's copy while it is being played.
      if (!(await findCached(media, name))) throw error;
    });
    // Chance, unlike a count, spreads the measuring over processes that each write little.
    const limit = cacheLimit();
    if (Math.random() * limit * MEASURING_SHARE < size) await evict(dirname(dirname(path)), limit, dirname(path));
    return path;
  } finally {
    await rm(draft, { force: true });
  }
}

/** Puts a file on the disk, so that a power cut cannot leave its name without its content. Returns its size. */
async function flush(path: string): Promise<number> {
  await using file = await open(path, 'r+');
  await file.datasync();
  return (await file.stat()).size;
}

/** Keeps bytes if it can. They can be made again, so a full or read-only cache is no reason to fail. */
export async function keepBytes(media: Media, name: string, bytes: Uint8Array): Promise<void> {
  await writeCached(media, name, (path) => writeFile(path, bytes)).catch(() => {});
}

const making = new Map<string, Promise<Uint8Array>>();

/** Bytes from the cache, or else made once and kept. They fill a buffer of their own. */
export function cachedBytes(media: Media, name: string, make: () => Promise<Uint8Array>): Promise<Uint8Array> {
  async function load(): Promise<Uint8Array> {
    const path = await findCached(media, name);
    const kept = path && (await readFile(path).catch(() => null));
    if (kept) return kept;
    const made = await make();
    await keepBytes(media, name, made);
    return made;
  }
  const key = pathOf(media, name);
  const loading = making.get(key) ?? load().finally(() => making.delete(key));
  making.set(key, loading);
  return loading.then((bytes) => new Uint8Array(bytes));
}
