import { basename } from 'node:path';
import type { Progress } from '#app/analysers/inputs.ts';
import type { Media } from '#app/annotation/recording.ts';
import { ZERO, type Micros } from '#app/annotation/time.ts';
import type { Playback } from '#app/api.ts';
import { Failure, messageOf } from '#app/failure.ts';
import { cacheFolder, findCached, keepBytes, writeCached } from './cache.ts';
import { playsAsItIs } from './playable.ts';
import { Reader } from './reader.ts';
import { planRemux } from './remux.ts';
import { writeStandIn, type StandIn } from './stand-in.ts';
import { checkUnchanged } from './unchanged.ts';

export interface PlayableFile {
  readonly path: string;
  /** The media element's currentTime is the recording's time plus this. */
  readonly offset: Micros;
  readonly kind: Playback['kind'];
}

const preparing = new Map<string, { file: Promise<PlayableFile>; listeners: Set<Progress> }>();

/** A file that Chromium plays on the recording's clock, with the sound that `stream` indexes. */
export function preparePlayback(media: Media, stream: number, progress?: Progress): Promise<PlayableFile> {
  const key = `${media.fingerprint} ${stream} ${media.path}`;
  const listeners = preparing.get(key)?.listeners ?? new Set();
  if (progress) listeners.add(progress);
  const tell: Progress = (share) => listeners.forEach((listener) => listener(share));
  const file = preparing.get(key)?.file ?? prepare(media, stream, tell).finally(() => preparing.delete(key));
  preparing.set(key, { file, listeners });
  return file;
}

/**
 * Makes a proxy, which `preparePlayback` gives from then on. It is for a file in which the player met a damaged frame:
 * Chromium stops there, and only decoding the whole picture would have shown it beforehand.
 */
export async function prepareProxy(media: Media, stream: number, progress?: Progress): Promise<PlayableFile> {
  await checkUnchanged(media);
  return makeStandIn(media, { stream, decodeTimes: null }, progress);
}

async function prepare(media: Media, stream: number, progress: Progress): Promise<PlayableFile> {
  await checkUnchanged(media);
  for (const kind of ['proxy', 'remux'] as const) {
    const path = await findCached(media, nameOf(kind, stream));
    if (path) return { path, offset: ZERO, kind };
  }
  const original: PlayableFile = { path: media.path, offset: ZERO, kind: 'original' };
  // An empty file in the cache says that the original was checked.
  const verdict = nameOf('original', stream);
  if (await findCached(media, verdict)) return original;
  using reader = new Reader(media);
  if (await playsAsItIs(media, reader, stream)) {
    await keepBytes(media, verdict, new Uint8Array());
    return original;
  }
  return await makeStandIn(media, { stream, decodeTimes: await planRemux(media, reader) }, progress);
}

function nameOf(kind: PlayableFile['kind'], stream: number): string {
  return `${kind}-${Number(stream)}.${kind === 'original' ? 'plays' : 'mp4'}`;
}

async function makeStandIn(media: Media, plan: StandIn, progress?: Progress): Promise<PlayableFile> {
  const kind = plan.decodeTimes ? 'remux' : 'proxy';
  try {
    const write = (draft: string): Promise<void> => writeStandIn(media, plan, draft, progress);
    const path = await writeCached(media, nameOf(kind, plan.stream), write);
    progress?.(1);
    return { path, offset: ZERO, kind };
  } catch (error) {
    if (error instanceof Failure) throw error;
    const message = `A playable copy of ${basename(media.path)} could not be written in ${cacheFolder()}`;
    throw new Failure(`${message} (${messageOf(error)}).`, { cause: error });
  }
}
