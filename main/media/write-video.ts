import {
  AV_PIX_FMT_GRAY8,
  AV_PIX_FMT_YUV420P,
  AV_SAMPLE_FMT_FLTP,
  AVCOL_RANGE_JPEG,
  AVCOL_SPC_SMPTE170M,
} from 'node-av/constants';
import { avChannelLayoutDefault, Rational } from 'node-av/lib';
import { extname } from 'node:path';
import type { RgbImage } from '#app/analysers/inputs.ts';
import type { SoundStream } from '#app/annotation/recording.ts';
import { MICROS_PER_SECOND, type Span } from '#app/annotation/time.ts';
import { Failure } from '#app/failure.ts';
import { fileFailure } from '../exchange/file-failure.ts';
import { spareSources } from '../exchange/spare-sources.ts';
import { writeWhole } from '../exchange/write-whole.ts';
import { imageFrame } from './borrowed-frames.ts';
import { type Encoding, X264_AREA, X264_LOWEST_QUANTISER } from './encoder.ts';
import { MICROSECOND } from './ffmpeg.ts';
import { Scaler } from './scaler.ts';
import { writeSound } from './write-sound.ts';
import { Writer } from './writer.ts';

const CONTAINERS: Readonly<Record<string, string>> = { '.mp4': 'mp4', '.mov': 'mov', '.mkv': 'matroska' };
/** The only one of them that players take lossless grey from. */
const GREY_EXTENSION = '.mkv';
/** Rates that AAC has. Sound at any other is written at the first. */
const SOUND_RATES = [48_000, 44_100, 32_000, 24_000, 22_050, 16_000];
const BITS_PER_CHANNEL = 96_000n;

export interface VideoFrame extends Span {
  /** Of the video's size, with one byte a pixel if the video is grey. It may be reused for the next frame. */
  readonly image: RgbImage;
}

export interface VideoSound {
  /** As `videoSoundShape` gives them. */
  readonly sampleRate: number;
  readonly channels: number;
  /** Interleaved, from time zero. They are read as the picture advances, and then to their end. */
  readonly chunks: Iterable<Float32Array>;
}

export interface VideoRequest {
  readonly path: string;
  /** The files that it is made from, which it may not replace. */
  readonly sources: readonly string[];
  readonly width: number;
  readonly height: number;
  /** The average, for the encoder's estimates. */
  readonly frameRate: number;
  /** Grey is kept exactly. Colour is compressed, and an odd side grows by one pixel. */
  readonly pixels: 'rgb' | 'grey';
  /** In order, on the new file's own clock. */
  readonly frames: AsyncIterable<VideoFrame> | Iterable<VideoFrame>;
  readonly sound?: VideoSound;
  /** Metadata, such as `title` and `comment`. */
  readonly tags?: Readonly<Record<string, string>>;
}

/** The rate and the channels in which to give a recording's sound to `writeVideo`. */
export function videoSoundShape({ sampleRate, channels }: SoundStream): Omit<VideoSound, 'chunks'> {
  return {
    sampleRate: SOUND_RATES.includes(sampleRate) ? sampleRate : SOUND_RATES[0],
    channels: Math.min(2, channels),
  };
}

/** Throws the Failure that `writeVideo` would for this name, so that long work need not be done first. */
export async function checkVideoPath(request: Pick<VideoRequest, 'path' | 'sources' | 'pixels'>): Promise<void> {
  const { path, sources, pixels } = request;
  const allowed = pixels === 'grey' ? [GREY_EXTENSION] : Object.keys(CONTAINERS);
  if (!allowed.includes(extname(path).toLowerCase())) {
    throw new Failure(`${path} cannot be written: its name must end in ${allowed.join(' or ')}.`);
  }
  await spareSources(path, sources);
}

/** Writes a video whole or not at all. To give up, throw from `frames`. */
export async function writeVideo(request: VideoRequest): Promise<void> {
  await checkVideoPath(request);
  await writeWhole(request.path, (draft) => encode(request, draft)).catch((error: unknown) => {
    throw error instanceof Failure ? error : fileFailure(request.path, 'written', error);
  });
}

async function encode(request: VideoRequest, draft: string): Promise<void> {
  const container = CONTAINERS[extname(request.path).toLowerCase()];
  using writer = new Writer(draft, container);
  using scaler = new Scaler();
  const picture = writer.addEncoded(pictureEncoding(request));
  const { width, height, pixelFormat, framerate } = picture.encoder.context;
  picture.stream.avgFrameRate = framerate;
  using sound = request.sound && writeSound(writer.addEncoded(soundEncoding(request.sound)), request.sound.chunks);
  if (request.tags) writer.tag(request.tags);
  writer.start(container === 'matroska' ? {} : { movie_timescale: MICROS_PER_SECOND, movflags: '+faststart' });
  let heard = sound ? 0 : Infinity;
  const writeSoundUntil = (time: number): void => {
    while (heard < time) heard = sound!.next().value ?? Infinity;
  };
  for await (const { begin, end, image } of request.frames) {
    using source = imageFrame(image);
    using frame = (
      request.pixels === 'grey' ? source : scaler.scale(source, width, height, pixelFormat, 'bilinear')
    ).clone()!;
    picture.write(Object.assign(frame, { pts: BigInt(begin), duration: BigInt(end - begin) }));
    writeSoundUntil(end);
  }
  writeSoundUntil(Infinity);
  writer.finish();
}

function pictureEncoding({ width, height, frameRate, pixels }: VideoRequest): Encoding {
  const framerate = new Rational(Math.max(1, Math.round(frameRate * 1001)), 1001);
  const timing = { framerate, timeBase: MICROSECOND, sampleAspectRatio: new Rational(1, 1) };
  if (pixels === 'grey') {
    return {
      codec: 'ffv1',
      settings: { ...timing, width, height, pixelFormat: AV_PIX_FMT_GRAY8, colorRange: AVCOL_RANGE_JPEG },
    };
  }
  const even = { width: width + (width % 2), height: height + (height % 2) };
  const settings = {
    ...timing,
    ...even,
    pixelFormat: AV_PIX_FMT_YUV420P,
    colorSpace: AVCOL_SPC_SMPTE170M,
    threadCount: 0,
  };
  const isBeyondX264 =
    process.platform === 'linux' && 'electron' in process.versions && even.width * even.height > X264_AREA;
  return isBeyondX264
    ? { codec: 'libvpx-vp9', settings, options: { deadline: 'realtime', 'cpu-used': 7, 'row-mt': 1, crf: 26, b: 0 } }
    : { codec: 'libx264', settings, options: { preset: 'veryfast', crf: 20, qmin: X264_LOWEST_QUANTISER } };
}

export function soundEncoding({ sampleRate, channels }: VideoSound): Encoding {
  return {
    codec: 'aac',
    settings: {
      sampleRate,
      sampleFormat: AV_SAMPLE_FMT_FLTP,
      channelLayout: avChannelLayoutDefault(channels),
      timeBase: new Rational(1, sampleRate),
      bitRate: BITS_PER_CHANNEL * BigInt(channels),
    },
    options: { aac_coder: 'fast' },
  };
}
