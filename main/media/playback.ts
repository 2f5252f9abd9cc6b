import { basename } from 'node:path';
import type { Progress } from '#app/analysers/inputs.ts';
import type { Media } from '#app/annotation/recording.ts';
import { micros, ZERO, type Micros } from '#app/annotation/time.ts';
import type { Playback } from '#app/api.ts';
import { Failure, messageOf } from '#app/failure.ts';
import { cacheFolder, findCached, keepBytes, writeCached } from './cache.ts';
import { known } from './ffmpeg.ts';
import { loadFrameTimes } from './frame-times.ts';
import { paced } from './paced.ts';
import { playsAsItIs, playsPicture } from './playable.ts';
import { Reader } from './reader.ts';
import { writeStandIn } from './stand-in.ts';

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
  const file = preparing.get(key)?.file ?? prepare(media, Number(stream), tell).finally(() => preparing.delete(key));
  preparing.set(key, { file, listeners });
  return file;
}

async function prepare(media: Media, stream: number, progress: Progress): Promise<PlayableFile> {
  for (const kind of ['proxy', 'remux'] as const) {
    const path = await findCached(media, `${kind}-${stream}.mp4`);
    if (path) return { path, offset: ZERO, kind };
  }
  using reader = new Reader(media);
  const verdict = `original-${stream}`;
  const checked = await findCached(media, verdict);
  if (checked || (await playsAsItIs(media, reader, stream))) {
    if (!checked) await keepBytes(media, verdict, new Uint8Array());
    return { path: media.path, offset: micros(reader.container.origin), kind: 'original' };
  }

  const decodeTimes = media.picture && playsPicture(media, reader, 'mov') ? await planCopy(media, reader) : null;
  const kind = decodeTimes ? 'remux' : 'proxy';
  try {
    const write = (draft: string): Promise<void> => writeStandIn(media, { stream, decodeTimes }, draft, progress);
    const path = await writeCached(media, `${kind}-${stream}.mp4`, write);
    progress(1);
    return { path, offset: ZERO, kind };
  } catch (error) {
    if (error instanceof Failure) throw error;
    const message = `A playable copy of ${basename(media.path)} could not be written in ${cacheFolder()}`;
    throw new Failure(`${message} (${messageOf(error)}).`, { cause: error });
  }
}

/** Decode times that MP4 accepts for the picture's packets, or null unless each is one whole frame that is shown. */
async function planCopy(media: Media, reader: Reader): Promise<Float64Array | null> {
  const index = reader.pictureIndex();
  if (reader.container.timedInDecodeOrder && reader.stream(index).codecpar.videoDelay > 0) return null;
  const frameTimes = await loadFrameTimes(media);
  let count = 0;
  let delay = 0;
  for await (const packet of paced(reader.packets(index))) {
    const time = known(packet.pts);
    if (time === null || time < frameTimes[0] || count === frameTimes.length) return null;
    delay = Math.max(delay, frameTimes[count++] - time);
  }
  return count === frameTimes.length && reader.damagedAt === null ? frameTimes.map((time) => time - delay) : null;
}
