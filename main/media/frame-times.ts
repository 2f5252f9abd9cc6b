import { AV_PKT_FLAG_DISCARD } from 'node-av/constants';
import type { Media } from '#app/annotation/recording.ts';
import { cachedBytes } from './cache.ts';
import { known } from './ffmpeg.ts';
import { paced } from './paced.ts';
import { Reader } from './reader.ts';
import { shownFrames } from './shown-frames.ts';
import { checkUnchanged } from './unchanged.ts';

/** So many frames are decoded to see whether a file has one frame for each packet. */
const CHECKED_FRAMES = 16;

/** When each frame begins, in microseconds, in order of presentation. */
export async function loadFrameTimes(media: Media): Promise<Float64Array> {
  const { buffer } = await cachedBytes(media, 'frame-times', async () => {
    await checkUnchanged(media);
    using reader = new Reader(media);
    return new Uint8Array(Float64Array.from(await findFrameTimes(reader)).buffer);
  });
  return new Float64Array(buffer);
}

async function findFrameTimes(reader: Reader): Promise<number[]> {
  // Decoders lose frames where parts of different sizes meet.
  if (reader.joined) return decodedTimes(reader, Infinity);
  if (reader.container.looselyTimed) return decodedTimes(reader, Infinity);
  const head = await decodedTimes(reader, CHECKED_FRAMES);
  if (head.length < CHECKED_FRAMES) return head;
  // Packets before the first frame that can be decoded are never shown.
  const times = [head[0], ...new Set((await packetTimes(reader))?.filter((time) => time > head[0]))];
  const agrees = reader.damagedAt === null && head.every((time, index) => time === times[index]);
  return agrees ? times : decodedTimes(reader, Infinity);
}

function decodedTimes(reader: Reader, count: number): Promise<number[]> {
  const begins = shownFrames(reader).map(({ begin }) => begin);
  return Array.fromAsync(paced(begins.take(count)));
}

/** Sorted, or null if a packet has no time. */
async function packetTimes(reader: Reader): Promise<Float64Array | null> {
  const times: number[] = [];
  for await (const packet of paced(reader.packets(reader.pictureIndex()))) {
    const time = known(packet.pts);
    if (time === null) return null;
    if (packet.size > 0 && !(packet.flags & AV_PKT_FLAG_DISCARD)) times.push(time);
  }
  return Float64Array.from(times).sort();
}
