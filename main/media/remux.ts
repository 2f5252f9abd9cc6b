import type { Media } from '#app/annotation/recording.ts';
import { known, MICROSECOND } from './ffmpeg.ts';
import { loadFrameTimes } from './frame-times.ts';
import { paced } from './paced.ts';
import { decodesPicture } from './playable.ts';
import type { Reader } from './reader.ts';
import type { Writer } from './writer.ts';

/**
 * When each packet of the picture is to be decoded in an MP4, and when the last ends. Null if the picture cannot be
 * copied: each packet must be one whole frame that is shown. A packet lasts as long as its own frame, which is what
 * Chromium assumes when it seeks.
 */
export async function planRemux(media: Media, reader: Reader): Promise<number[] | null> {
  if (!media.picture || !(await decodesPicture(media, reader, 'mov'))) return null;
  const index = reader.pictureIndex();
  if (reader.container.timedInDecodeOrder && reader.stream(index).codecpar.videoDelay > 0) return null;
  const times = await loadFrameTimes(media);
  if (times.length < 2) return null;
  const lengths = new Map<number | null, number>();
  times.forEach((time, frame) => lengths.set(time, Math.abs((times[frame + 1] ?? times[frame - 1]) - time)));

  const decodeTimes = [times[0]];
  let delay = 0;
  for await (const packet of paced(reader.packets(index))) {
    const time = known(packet.pts);
    const length = lengths.get(time);
    if (length === undefined) return null;
    lengths.delete(time);
    const decodeTime = decodeTimes.at(-1)!;
    delay = Math.max(delay, decodeTime - time!);
    decodeTimes.push(decodeTime + length);
  }
  return lengths.size === 0 && reader.damagedAt === null ? decodeTimes.map((time) => time - delay) : null;
}

/** Adds the picture to a file, and returns the job that copies it. */
export function copyPicture(reader: Reader, writer: Writer, decodeTimes: readonly number[]): Generator<number> {
  const index = reader.pictureIndex();
  const outlet = writer.addCopy(reader.stream(index), MICROSECOND);
  // The muxer misplaces a late picture whose reordered frames are decoded before zero. Its first frame then starts early.
  const startsFromZero = decodeTimes[2] <= 0;
  return (function* () {
    let count = 0;
    for (const packet of reader.packets(index)) {
      const early = count === 0 && startsFromZero ? packet.pts : 0n;
      const time = decodeTimes[count++] - Number(early);
      packet.pts -= early;
      packet.dts = BigInt(time);
      packet.duration = BigInt(decodeTimes[count] - time);
      outlet.write(packet);
      yield time;
    }
  })();
}
