import { mkdir, readdir, readFile, stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { Failure, messageOf } from '#app/failure.ts';
import { writeWhole } from '../exchange/write-whole.ts';
import { cacheFolder } from '../media/cache.ts';
import { isGenuine, type ModelEntry } from './manifest.ts';

export interface ModelFile {
  readonly path: string;
  readonly bytes: Uint8Array;
}

export function modelsFolder(): string {
  return resolve(process.env.CASTLINE_MODELS || join(cacheFolder(), 'models'));
}

/** Goes by checksum, so that a file fetched by hand works under whatever name the browser gave it. */
export async function findInFolder(entry: ModelEntry, folder = modelsFolder()): Promise<ModelFile | undefined> {
  for (const name of await readdir(folder).catch(() => [])) {
    const file = await readVerified(entry, join(folder, name));
    if (file) return file;
  }
  return undefined;
}

export async function findInPackage(entry: ModelEntry): Promise<ModelFile | undefined> {
  if (!entry.package) return undefined;
  return readVerified(entry, createRequire(import.meta.url).resolve(`${entry.package}/${entry.file}`));
}

/** The file takes its name only once it is whole, so processes that race each other do no harm. */
export async function keepInFolder(entry: ModelEntry, bytes: Uint8Array): Promise<void> {
  const folder = modelsFolder();
  try {
    await mkdir(folder, { recursive: true });
    await writeWhole(join(folder, entry.file), bytes);
  } catch (error) {
    throw new Failure(`${entry.title} cannot be saved in ${folder} (${messageOf(error)}).`);
  }
}

async function readVerified(entry: ModelEntry, path: string): Promise<ModelFile | undefined> {
  const status = await stat(path).catch(() => undefined);
  if (status?.size !== entry.size) return undefined;
  const bytes = await readFile(path).catch(() => undefined);
  return bytes && isGenuine(entry, bytes) ? { path, bytes } : undefined;
}
