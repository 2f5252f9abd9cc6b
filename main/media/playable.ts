import {
  AV_DISPOSITION_ATTACHED_PIC,
  AV_PIX_FMT_YUV420P,
  AV_PIX_FMT_YUVJ420P,
  AVMEDIA_TYPE_AUDIO,
  AVMEDIA_TYPE_VIDEO,
  type AVMediaType,
} from 'node-av/constants';
import type { Media } from '#app/annotation/recording.ts';
import { MICROS_PER_SECOND } from '#app/annotation/time.ts';
import { known } from './ffmpeg.ts';
import { loadFrameTimes } from './frame-times.ts';
import { paced } from './paced.ts';
import type { Reader } from './reader.ts';
import { DRIFT, soundRuns } from './sound-runs.ts';

/** What Chromium plays and seeks in exactly, by container. It lands up to 21 ms off in Vorbis, and in MP4's Opus 7 ms. */
const PLAYED: Readonly<Record<string, readonly string[]>> = {
  mov: ['h264', 'vp9', 'av1', 'aac', 'mp3', 'flac', 'pcm_s16le', 'pcm_s24le'],
  matroska: ['h264', 'vp8', 'vp9', 'av1', 'aac', 'flac', 'opus'],
  ogg: ['opus'],
  flac: ['flac'],
  wav: ['pcm_u8', 'pcm_s16le', 'pcm_s24le', 'pcm_s32le', 'pcm_f32le', 'pcm_alaw', 'pcm_mulaw'],
};
/** These count samples, and so cannot have gaps. */
const GAPLESS_FORMATS = new Set(['flac', 'wav']);
const PLAYED_PIXELS = new Set<number>([AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUVJ420P]);
export const MOST_PLAYED_CHANNELS = 8;
const [LOWEST_RATE, HIGHEST_RATE] = [3000, 384_000];
/** Sound that starts later than this, in microseconds, is late. */
const PROMPT = 1000;
/** The longest frame over the shortest, up to which a seek to the middle of a frame still finds it. */
const EVEN_FRAMES = 1.4;
/** Enough to pass several key frames, and so to see how the encoder was set. */
const SAMPLED_PACKETS = 3000;

/** Whether Chromium plays the file itself, with this sound, on the recording's clock. */
export async function playsAsItIs(media: Media, reader: Reader, stream: number): Promise<boolean> {
  const { name, format, origin } = reader.container;
  // Where a file does not start at zero, Chromium's clock differs by container and by stream.
  if (!(name in PLAYED) || origin !== 0 || reader.joined || known(format.duration) === null) return false;
  if (media.picture && !(await playsOwnPicture(media, reader))) return false;
  return media.sounds.length === 0 || playsOwnSound(media, reader, stream);
}

/** Whether Chromium decodes the picture when it comes in a container of this format. */
export async function decodesPicture({ picture }: Media, reader: Reader, format: string): Promise<boolean> {
  const { codecpar } = reader.stream(reader.pictureIndex());
  return PLAYED[format].includes(picture!.codec) && PLAYED_PIXELS.has(codecpar.format) && !(await hasOpenGops(reader));
}

/** Whether frames that follow a key frame are shown before it. Chromium stops with an error on seeking to those. */
async function hasOpenGops(reader: Reader): Promise<boolean> {
  let keyTime = -Infinity;
  for await (const packet of paced(reader.packets(reader.pictureIndex()).take(SAMPLED_PACKETS))) {
    const time = Number(packet.pts);
    if (packet.isKeyframe) keyTime = time;
    if (time < keyTime) return true;
  }
  return false;
}

async function playsOwnPicture(media: Media, reader: Reader): Promise<boolean> {
  const { name } = reader.container;
  const index = reader.pictureIndex();
  if (index !== firstStream(reader, AVMEDIA_TYPE_VIDEO) || !(await decodesPicture(media, reader, name))) return false;
  // MP4 lists the lengths of frames in order of decoding, and Chromium seeks by them as if they were not reordered.
  if (name !== 'mov' || reader.stream(index).codecpar.videoDelay === 0) return true;
  const times = await loadFrameTimes(media);
  let [shortest, longest] = [Infinity, 0];
  for (let frame = 2; frame < times.length; frame++) {
    shortest = Math.min(shortest, times[frame] - times[frame - 1]);
    longest = Math.max(longest, times[frame] - times[frame - 1]);
  }
  return longest <= shortest * EVEN_FRAMES;
}

async function playsOwnSound(media: Media, reader: Reader, stream: number): Promise<boolean> {
  const { name } = reader.container;
  const index = reader.soundIndex(stream);
  const { codec, channels, sampleRate } = media.sounds[stream];
  if (index !== firstStream(reader, AVMEDIA_TYPE_AUDIO) || !PLAYED[name].includes(codec)) return false;
  if (channels > MOST_PLAYED_CHANNELS || sampleRate < LOWEST_RATE || sampleRate > HIGHEST_RATE) return false;
  if (GAPLESS_FORMATS.has(name)) return true;
  const begin = (await evenFrom(reader, index)) ?? (await unbrokenFrom(reader, index));
  // Only in MP4 does Chromium show the picture that comes before late sound.
  return begin !== null && (begin <= PROMPT || name === 'mov');
}

/** Chromium takes the first stream of each kind. */
function firstStream(reader: Reader, type: AVMediaType): number | undefined {
  const streams = reader.container.format.streams.filter((each) => !each.hasDisposition(AV_DISPOSITION_ATTACHED_PIC));
  return streams.find((each) => each.codecpar.codecType === type)?.index;
}

/** When a sound begins, if its packets follow at the length of the codec's frame. That spares decoding them. */
async function evenFrom(reader: Reader, index: number): Promise<number | null> {
  const { frameSize, sampleRate } = reader.stream(index).codecpar;
  const length = (frameSize * MICROS_PER_SECOND) / sampleRate;
  let first: number | null = null;
  let count = 0;
  for await (const packet of paced(reader.packets(index))) {
    const time = Number(packet.pts);
    first ??= time;
    if (Math.abs(time - first - count++ * length) > DRIFT) return null;
  }
  return reader.damagedAt === null ? first : null;
}

/**
 * When a sound begins, or null if it has a gap or damage. Chromium plays samples end to end whatever their timestamps
 * say, and stops at the first that it cannot decode.
 */
async function unbrokenFrom(reader: Reader, index: number): Promise<number | null> {
  let first: number | null = null;
  for await (const [, begin] of paced(soundRuns(reader, index))) {
    if (begin !== null && first !== null) return null;
    first ??= begin;
  }
  return reader.damagedAt === null ? first : null;
}
