import { statSync } from 'node:fs';
import { AVSEEK_FLAG_BYTE } from 'node-av/constants';
import { avRescaleQ } from 'node-av/lib';
import { Container, mediaFailure } from './container.ts';
import { known, MICROSECOND, newPacket } from './ffmpeg.ts';
import { paced } from './paced.ts';
import { Reader } from './reader.ts';
import { continues, SPLICED_FORMATS } from './splices.ts';
import { STILL_LENGTH } from './still.ts';

/** Places at which a file's clock is looked at, to tell whether it was joined from parts. */
const SOUNDINGS = 64;
/** A photograph may come with previews, a gain map and a depth map. More images than this are a bare stream. */
const MOST_IMAGES = 8;
/** Microseconds by which the last packet may end from a stated length, for its padding. */
const SAME_END = 200_000;

/** The length of the recording: as the file states it where that can be trusted, else by reading every packet. */
export async function measureDuration({ path, container }: Reader): Promise<number> {
  if (container.still && isSeries(path)) {
    throw mediaFailure(path, 'is a series of images with no times: put it in a video file first');
  }
  if (container.still) return STILL_LENGTH;
  const { format, name, origin } = container;
  const stated = known(format.duration) ?? 0;
  // Without a header, which also moves an MP3's start, FFmpeg guesses the length from the first bit rate.
  const guessed = name === 'aac' || (name === 'mp3' && origin === 0) || (container.bare && container.picture);
  if (stated > 0 && !guessed && name !== 'ogg' && !(SPLICED_FORMATS.has(name) && isJoined(path))) {
    // Matroska states when the recording ends, and not how long it is.
    return name === 'matroska' && origin < stated ? stated - origin : stated;
  }
  using reader = new Reader({ path });
  for await (const packet of paced(reader.allPackets())) packet.unref();
  // Only reading an Ogg file through shows whether more streams are chained after its first.
  return name === 'ogg' && Math.abs(reader.reached - stated) < SAME_END ? stated : reader.reached;
}

function isSeries(path: string): boolean {
  using container = new Container(path);
  using packet = newPacket();
  let images = 0;
  for (; images <= MOST_IMAGES && container.format.readFrameSync(packet) >= 0; packet.unref()) images++;
  return images > MOST_IMAGES;
}

function isJoined(path: string): boolean {
  using container = new Container(path);
  using packet = newPacket();
  const { format } = container;
  const [{ index, timeBase }] = container.streams;
  const { size } = statSync(path);
  let previous = container.origin;
  for (let sounding = 1; sounding < SOUNDINGS; sounding++) {
    format.seekFrameSync(-1, BigInt(Math.floor((size * sounding) / SOUNDINGS)), AVSEEK_FLAG_BYTE);
    let time: number | null = null;
    for (; time === null && format.readFrameSync(packet) >= 0; packet.unref()) {
      if (packet.streamIndex !== index || known(packet.dts) === null) continue;
      time = Number(avRescaleQ(packet.dts, timeBase, MICROSECOND));
    }
    if (time === null) break;
    if (!continues(previous, time)) return true;
    previous = time;
  }
  return !continues(previous, container.origin + Number(format.duration));
}
