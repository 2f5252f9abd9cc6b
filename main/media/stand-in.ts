import {
  AV_PICTURE_TYPE_NONE,
  AV_PIX_FMT_YUV420P,
  AV_PKT_DATA_DISPLAYMATRIX,
  AV_SAMPLE_FMT_S16,
} from 'node-av/constants';
import { avChannelLayoutDefault, Rational } from 'node-av/lib';
import type { Progress } from '#app/analysers/inputs.ts';
import type { Media } from '#app/annotation/recording.ts';
import { MICROS_PER_SECOND } from '#app/annotation/time.ts';
import { X264_AREA, X264_LOWEST_QUANTISER } from './encoder.ts';
import { MICROSECOND } from './ffmpeg.ts';
import { geometryOf } from './geometry.ts';
import { interleave } from './interleave.ts';
import { paced } from './paced.ts';
import { MOST_PLAYED_CHANNELS } from './playable.ts';
import { Reader } from './reader.ts';
import { copyPicture } from './remux.ts';
import { planarColourSpace, Scaler } from './scaler.ts';
import { shownFrames } from './shown-frames.ts';
import { readSound } from './sound-blocks.ts';
import { writeSound } from './write-sound.ts';
import { Writer } from './writer.ts';

/** Frames from one key frame to the next, and so the most that a step backwards decodes. */
const PROXY_GOP = 12;
const PROXY_QUALITY = 23;
const [LOWEST_RATE, HIGHEST_RATE] = [8000, 48_000];
/** Progress is told in steps of this size. */
const PROGRESS_STEP = 0.005;

export interface StandIn {
  readonly stream: number;
  /** When each packet of the picture is decoded, if they are copied. Else the picture is encoded anew. */
  readonly decodeTimes: readonly number[] | null;
}

/** Writes an MP4 that Chromium plays, whose own clock is the recording's. */
export async function writeStandIn(media: Media, plan: StandIn, path: string, progress?: Progress): Promise<void> {
  using readers = new DisposableStack();
  using writer = new Writer(path, 'mp4');
  const open = (): Reader => readers.use(new Reader(media));
  const jobs: Generator<number>[] = [];
  if (media.picture) {
    jobs.push(plan.decodeTimes ? copyPicture(open(), writer, plan.decodeTimes) : encodePicture(media, open(), writer));
  }
  if (media.sounds.length > 0) jobs.push(encodeSound(open(), writer, plan.stream));
  // A late first frame is placed by the movie's time scale, which would otherwise round it to a millisecond.
  writer.start({ movie_timescale: MICROS_PER_SECOND });
  let told = 0;
  for await (const time of paced(interleave(jobs))) {
    const share = Math.min(1, time / media.duration);
    if (share >= told + PROGRESS_STEP) progress?.((told = share));
  }
  writer.finish();
}

function encodePicture(media: Media, reader: Reader, writer: Writer): Generator<number> {
  const source = reader.stream(reader.pictureIndex());
  const shown = geometryOf(source);
  const scale = Math.min(1, Math.sqrt(X264_AREA / (shown.width * shown.height)));
  const sides = [shown.width, shown.height].map((side) => 2 * Math.max(1, Math.round((side * scale) / 2)));
  const [width, height] = shown.transposed ? sides.reverse() : sides;
  const pixelFormat = AV_PIX_FMT_YUV420P;
  const framerate = new Rational(Math.max(1, Math.round(media.picture!.frameRate)), 1);
  const colorSpace = planarColourSpace(source.codecpar.colorSpace);
  const outlet = writer.addEncoded({
    codec: 'libx264',
    settings: { width, height, pixelFormat, framerate, colorSpace, timeBase: MICROSECOND, threadCount: 0 },
    options: { preset: 'ultrafast', crf: PROXY_QUALITY, qmin: X264_LOWEST_QUANTISER, g: PROXY_GOP },
  });
  const matrix = source.codecpar.getCodedSideData(AV_PKT_DATA_DISPLAYMATRIX);
  if (matrix) outlet.stream.codecpar.addCodedSideData(AV_PKT_DATA_DISPLAYMATRIX, matrix);
  return (function* () {
    using scaler = new Scaler();
    for (const { begin, end, pixels } of shownFrames(reader)) {
      using frame = scaler.scale(pixels, width, height, pixelFormat, 'bilinear').clone()!;
      frame.pts = BigInt(begin);
      frame.duration = BigInt(end - begin);
      frame.pictType = AV_PICTURE_TYPE_NONE;
      outlet.write(frame);
      yield begin;
    }
  })();
}

/** FLAC has no encoder delay, and is many times quicker to make than AAC. */
function encodeSound(reader: Reader, writer: Writer, stream: number): Generator<number> {
  const index = reader.soundIndex(stream);
  const { codecpar } = reader.stream(index);
  const sampleRate = Math.min(HIGHEST_RATE, Math.max(LOWEST_RATE, codecpar.sampleRate));
  const channels = Math.min(MOST_PLAYED_CHANNELS, codecpar.channels);
  const outlet = writer.addEncoded({
    codec: 'flac',
    settings: {
      sampleRate,
      sampleFormat: AV_SAMPLE_FMT_S16,
      channelLayout: avChannelLayoutDefault(channels),
      timeBase: new Rational(1, sampleRate),
    },
    options: { compression_level: 0, frame_size: 4096 },
  });
  return writeSound(outlet, readSound(reader, index, { sampleRate, channels }));
}
