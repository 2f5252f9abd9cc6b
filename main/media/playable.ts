import {
  AV_DISPOSITION_ATTACHED_PIC,
  AV_PIX_FMT_YUV420P,
  AV_PIX_FMT_YUVJ420P,
  AVMEDIA_TYPE_AUDIO,
  AVMEDIA_TYPE_VIDEO,
} from 'node-av/constants';
import type { Media } from '#app/annotation/recording.ts';
import { known } from './ffmpeg.ts';
import { paced } from './paced.ts';
import type { Reader } from './reader.ts';
import { soundRuns } from './sound-runs.ts';

/** The codecs that Chromium plays on every platform, and seeks in exactly, by container. */
const PLAYED: Readonly<Record<string, readonly string[]>> = {
  mov: ['h264', 'vp9', 'av1', 'aac', 'mp3', 'flac', 'opus', 'pcm_s16le', 'pcm_s24le'],
  matroska: ['h264', 'vp8', 'vp9', 'av1', 'aac', 'mp3', 'flac', 'opus', 'vorbis', 'pcm_s16le'],
  ogg: ['opus', 'vorbis'],
  flac: ['flac'],
  wav: ['pcm_u8', 'pcm_s16le', 'pcm_s24le', 'pcm_s32le', 'pcm_f32le', 'pcm_alaw', 'pcm_mulaw'],
};
/** These count samples, and so cannot have gaps. */
const GAPLESS_FORMATS = new Set(['flac', 'wav']);
const PLAYED_PIXELS = new Set<number>([AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUVJ420P]);
export const MOST_PLAYED_CHANNELS = 8;
const [LOWEST_PLAYED_RATE, HIGHEST_PLAYED_RATE] = [3000, 384_000];

/** Whether Chromium plays the file itself, with this sound, on the recording's clock. */
export async function playsAsItIs(media: Media, reader: Reader, stream: number): Promise<boolean> {
  const { name, format, picture, sounds } = reader.container;
  if (!(name in PLAYED) || known(format.duration) === null) return false;
  // Chromium takes the first stream of each kind that it can play.
  const first = (type: number): number | undefined =>
    format.streams.find((each) => each.codecpar.codecType === type && !each.hasDisposition(AV_DISPOSITION_ATTACHED_PIC))
      ?.index;
  if (picture && !(picture.index === first(AVMEDIA_TYPE_VIDEO) && playsPicture(media, reader, name))) return false;
  if (sounds.length === 0) return true;

  const index = reader.soundIndex(stream);
  const { codec, channels, sampleRate } = media.sounds[stream];
  if (index !== first(AVMEDIA_TYPE_AUDIO) || !PLAYED[name].includes(codec)) return false;
  if (channels > MOST_PLAYED_CHANNELS || sampleRate < LOWEST_PLAYED_RATE || sampleRate > HIGHEST_PLAYED_RATE)
    return false;
  return GAPLESS_FORMATS.has(name) || (await isUnbroken(reader, index));
}

/** Whether Chromium decodes the picture when it comes in a container of this format. */
export function playsPicture({ picture }: Media, reader: Reader, format: string): boolean {
  const { codecpar } = reader.stream(reader.pictureIndex());
  return PLAYED[format].includes(picture!.codec) && PLAYED_PIXELS.has(codecpar.format);
}

/** Chromium plays samples end to end whatever their timestamps say, and stops at the first that it cannot decode. */
export async function isUnbroken(reader: Reader, index: number): Promise<boolean> {
  let runs = 0;
  for await (const [, begin] of paced(soundRuns(reader, index))) if (begin !== null && ++runs > 1) return false;
  return runs === 1 && reader.damagedAt === null;
}
