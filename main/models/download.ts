import { z } from 'zod';
import type { Progress } from '#app/analysers/inputs.ts';
import { Failure, messageOf } from '#app/failure.ts';
import { isGenuine, type ModelEntry } from './manifest.ts';
import { modelsFolder } from './model-files.ts';

/** How long the server may stay silent, before its answer or within it, unless HF_HUB_DOWNLOAD_TIMEOUT says. */
const STALL_SECONDS = 15;

/** Fetches a model and verifies it. The hub's own variables choose a mirror (HF_ENDPOINT) or none (HF_HUB_OFFLINE). */
export async function download(entry: ModelEntry, url: string, progress: Progress): Promise<Uint8Array> {
  try {
    if (z.stringbool().safeParse(process.env.HF_HUB_OFFLINE).data) throw new Error('HF_HUB_OFFLINE is set');
    const { origin, pathname } = new URL(url);
    const bytes = await receive(
      (process.env.HF_ENDPOINT || origin).replace(/\/$/, '') + pathname,
      entry.size,
      progress,
    );
    if (!isGenuine(entry, bytes)) throw new Error('what arrived has the wrong checksum');
    return bytes;
  } catch (error) {
    throw new Failure(
      `${entry.title} could not be downloaded (${reasonOf(error)}): try again, or save ${url} in ${modelsFolder()}.`,
    );
  }
}

async function receive(url: string, size: number, progress: Progress): Promise<Uint8Array> {
  const connection = new AbortController();
  const seconds = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || STALL_SECONDS;
  const stall = setTimeout(() => connection.abort(new Error(`the server was silent for ${seconds} s`)), seconds * 1000);
  try {
    const response = await fetch(url, { signal: connection.signal });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const bytes = new Uint8Array(size);
    let received = 0;
    for await (const chunk of response.body) {
      stall.refresh();
      if (received + chunk.length > size) throw new Error('what arrived is too large');
      bytes.set(chunk, received);
      received += chunk.length;
      progress(received / size);
    }
    if (received < size) throw new Error('only part of it arrived');
    return bytes;
  } finally {
    clearTimeout(stall);
    connection.abort();
  }
}

/** `fetch` says only that it failed, and keeps the reason in `cause`. */
function reasonOf(error: unknown): string {
  if (!(error instanceof TypeError && error.cause)) return messageOf(error);
  return `no connection: ${messageOf(error.cause) || error.message}`;
}
