import { AV_PKT_DATA_DISPLAYMATRIX, type FFEncoderCodec } from 'node-av/constants';
import { avChannelLayoutDefault, avGetPixFmtFromName, Codec, Rational } from 'node-av/lib';
import { extname } from 'node:path';
import { imageFrame } from './borrowed-frames.ts';
import type { Options } from './ffmpeg.ts';
import { interleave } from './interleave.ts';
import { Scaler } from './scaler.ts';
import { writeSound } from './write-sound.ts';
import { Writer } from './writer.ts';

export interface PictureRecipe {
  codec?: string;
  width?: number;
  height?: number;
  /** Frames in so many seconds. */
  rate?: [number, number];
  pixels?: string;
  pixelAspect?: [number, number];
  /** Degrees clockwise by which a player is told to turn the picture. */
  rotation?: number;
  /** Leaves out the frames at whose times, in seconds, this is false. */
  keep?: (time: number) => boolean;
  options?: Options;
}

export interface SoundRecipe {
  codec?: string;
  sampleRate?: number;
  channels?: number;
  /** The stretches, in seconds, for which there are packets. By default, all. */
  parts?: [number, number][];
  /** In place of the beeps. */
  sample?: (time: number, channel: number) => number;
  options?: Options;
}

export interface Recipe {
  seconds?: number;
  /** When each flash and beep begins, in seconds. */
  marks?: number[];
  /** Null for none. */
  picture?: PictureRecipe | null;
  sounds?: SoundRecipe[];
  /** FFmpeg's name for the muxer, where the extension does not tell. */
  format?: string;
  /** For the muxer, such as `output_ts_offset`. */
  options?: Options;
}

export const MARK_SECONDS = 0.2;
export const BEEP_LEVEL = 0.5;
const BEEP_HERTZ = 1000;

const USUAL_CODECS: Record<string, [picture: string | null, sound: string]> = {
  '.mpg': ['mpeg1video', 'mp2'],
  '.avi': ['mpeg4', 'pcm_s16le'],
  '.webm': ['libvpx-vp9', 'libopus'],
  '.wav': [null, 'pcm_s16le'],
  '.flac': [null, 'flac'],
  '.mp3': [null, 'libmp3lame'],
  '.ogg': [null, 'libvorbis'],
  '.opus': [null, 'libopus'],
  '.m4a': [null, 'aac'],
  '.aac': [null, 'aac'],
};
const QUICK_OPTIONS: Record<string, Options> = {
  libx264: { preset: 'veryfast', g: 25 },
  libx265: { preset: 'ultrafast', 'x265-params': 'log-level=none' },
  'libvpx-vp9': { deadline: 'realtime', 'cpu-used': 8, g: 25 },
  mpeg1video: { bf: 2, qmax: 4 },
  mpeg2video: { bf: 2, qmax: 4 },
  mpeg4: { bf: 2, qmax: 4 },
};

/**
 * Writes a recording that flashes white and beeps at each mark, by default at 1 and 3 of 4 seconds. Its stored picture
 * is otherwise black, but for a red top left corner, a quarter each way. The extension chooses the container and the
 * usual codecs: `.mpg` is MPEG-1, and the rest default to H.264 and AAC.
 */
export function makeRecording(path: string, recipe: Recipe = {}): string {
  const [pictureCodec, soundCodec] = USUAL_CODECS[extname(path)] ?? ['libx264', 'aac'];
  const { seconds = 4, marks = [1, 3], picture = pictureCodec ? {} : null, sounds = [{}] } = recipe;
  const marked = (time: number) => marks.some((mark) => time >= mark - 1e-9 && time < mark + MARK_SECONDS - 1e-9);
  using writer = new Writer(path, recipe.format);
  const jobs = picture ? [addPicture(writer, { codec: pictureCodec!, ...picture }, seconds, marked)] : [];
  for (const sound of sounds) jobs.push(addSound(writer, { codec: soundCodec, ...sound }, seconds, marked));
  writer.start(recipe.options);
  interleave(jobs).forEach(() => {});
  writer.finish();
  return path;
}

function addPicture(writer: Writer, recipe: PictureRecipe, seconds: number, marked: (time: number) => boolean) {
  const { codec = '', width = 160, height = 120, rate = [25, 1], pixelAspect = [1, 1], rotation = 0 } = recipe;
  const pixelFormat = avGetPixFmtFromName(recipe.pixels ?? 'yuv420p');
  const [framerate, sampleAspectRatio] = [new Rational(...rate), new Rational(...pixelAspect)];
  const outlet = writer.addEncoded({
    codec,
    settings: { width, height, pixelFormat, framerate, sampleAspectRatio, timeBase: framerate.inv() },
    options: { ...QUICK_OPTIONS[codec], ...recipe.options },
  });
  outlet.stream.avgFrameRate = framerate;
  if (rotation) {
    const [cos, sin] = [Math.cos, Math.sin].map((ratio) => Math.round(ratio((rotation * Math.PI) / 180) * 2 ** 16));
    const matrix = Int32Array.of(cos, sin, 0, -sin, cos, 0, 0, 0, 2 ** 30);
    outlet.stream.codecpar.addCodedSideData(AV_PKT_DATA_DISPLAYMATRIX, Buffer.from(matrix.buffer));
  }
  function still(level: number) {
    const bytes = Buffer.alloc(width * height * 3, level);
    for (let row = 0; row < height / 4; row++) {
      bytes.fill(Uint8Array.of(255, 0, 0), row * width * 3, (row * width + Math.round(width / 4)) * 3);
    }
    using scaler = new Scaler();
    using frame = imageFrame({ width, height, data: bytes });
    return scaler.scale(frame, width, height, pixelFormat, 'area').clone()!;
  }
  return (function* () {
    using dark = still(0);
    using light = still(255);
    for (let count = 0, time = 0; time < seconds; time = (++count * rate[1]) / rate[0]) {
      if (recipe.keep?.(time) === false) continue;
      outlet.write(Object.assign(marked(time) ? light : dark, { pts: BigInt(count), duration: 1n, sampleAspectRatio }));
      yield time * 1e6;
    }
  })();
}

function addSound(writer: Writer, recipe: SoundRecipe, seconds: number, marked: (time: number) => boolean) {
  const beep = (time: number) => (marked(time) ? BEEP_LEVEL * Math.sin(2 * Math.PI * BEEP_HERTZ * time) : 0);
  const { codec = '', sampleRate = 48_000, channels = 1, parts = [[0, seconds]], sample = beep, options } = recipe;
  const [sampleFormat] = Codec.findEncoderByName(codec as FFEncoderCodec)!.sampleFormats!;
  const channelLayout = avChannelLayoutDefault(channels);
  const settings = { sampleRate, sampleFormat, channelLayout, timeBase: new Rational(1, sampleRate) };
  const outlet = writer.addEncoded({ codec, settings, options });
  const frameSize = outlet.encoder.context.frameSize || 1024;
  function* samples(first: number, last: number) {
    for (let start = first; start < last; start += frameSize) {
      const chunk = new Float32Array(Math.min(frameSize, last - start) * channels);
      yield chunk.map((_, index) => sample((start + Math.floor(index / channels)) / sampleRate, index % channels));
    }
  }
  return (function* () {
    for (const part of parts) {
      const [first, last] = part.map((time) => Math.round(time * sampleRate));
      // Encoders take a short frame only at the very end.
      const whole = part === parts.at(-1) ? last : last - ((last - first) % frameSize);
      yield* writeSound(outlet, samples(first, whole), first);
    }
  })();
}
