import { statSync } from 'node:fs';
import { basename, extname } from 'node:path';
import {
  AV_DISPOSITION_ATTACHED_PIC,
  AVFMT_FLAG_GENPTS,
  AVFMT_NOTIMESTAMPS,
  AVIO_FLAG_READ,
  AVMEDIA_TYPE_AUDIO,
  AVMEDIA_TYPE_VIDEO,
  AVSEEK_SET,
} from 'node-av/constants';
import { Codec, FFmpegError, FormatContext, InputFormat, IOContext, type Stream } from 'node-av/lib';
import { Failure, messageOf } from '#app/failure.ts';
import { known, setOptions } from './ffmpeg.ts';
import { EXIF_REACH, isJpegOrPng, orientStill } from './still.ts';

/** FFmpeg renders these kinds of text file as pictures. */
const TEXT_FORMATS = new Set(['tty', 'bin', 'xbin', 'adf', 'idf']);
/** These hold no media, but name other files or addresses. */
const REFERRING_FORMATS = new Set(['hls', 'dash', 'concat', 'sdp', 'imf', 'vobsub', 'avisynth', 'vapoursynth']);
const STILL_FORMATS = /^image2|_pipe$/;
/** Enough of a file's start to tell those by. */
const HEAD_BYTES = 2048;
/** FFmpeg's probes read this far past their bytes, which ends the process if no memory lies there. */
const PROBE_PADDING = 64;
/** These say when a frame is decoded, and not when it is shown. */
const DECODE_ORDER_FORMATS = new Set(['avi', 'asf']);

export function mediaFailure(path: string, cause: string): Failure {
  return new Failure(`${basename(path)} ${cause}.`);
}

export const UNREADABLE = 'is not a sound or video file, or is too damaged to read';
/** Most writers put an MP4's index last, and nothing else says where its frames lie. */
const NO_INDEX =
  'is cut off or was never finished: its index is missing or damaged, and none of it can be read without that';

/** One open media file. FFmpeg is handed the file and allowed no protocol, so nothing in it can lead elsewhere. */
export class Container implements Disposable {
  readonly format = new FormatContext();
  /** FFmpeg's first name for the format. */
  readonly name: string;
  /** The timestamp, in microseconds, that is zero on the recording's clock. */
  readonly origin: number;
  readonly picture: Stream | null;
  readonly sounds: readonly Stream[];
  /** A bare stream, whose times are counted from its first packet. */
  readonly bare: boolean;
  /** A JPEG or PNG file, which is read as one frame. */
  readonly still: boolean;
  readonly timedInDecodeOrder: boolean;
  /** Only some frames carry a time, and FFmpeg now and then gives that time to a neighbour. */
  readonly looselyTimed: boolean;
  readonly #file = new IOContext();

  constructor(path: string) {
    checkFile(path);
    const opened = this.#file.open2Sync(`file:${path}`, AVIO_FLAG_READ);
    if (opened < 0) throw mediaFailure(path, `cannot be read (${FFmpegError.strerror(opened).toLowerCase()})`);
    try {
      this.name = this.#readHeader(path);
    } catch (error) {
      this[Symbol.dispose]();
      throw error;
    }
    const streams = this.format.streams.filter((stream) => Codec.findDecoder(stream.codecpar.codecId));
    this.picture = streams.filter(isPicture).sort((first, second) => area(second) - area(first))[0] ?? null;
    this.sounds = streams.filter(isSound);
    this.still = STILL_FORMATS.test(this.name);
    if (this.still && this.picture) orientStill(this.picture, this.peek(EXIF_REACH));
    this.origin = known(this.format.startTime) ?? 0;
    this.bare = (this.format.iformat!.flags & AVFMT_NOTIMESTAMPS) !== 0;
    this.timedInDecodeOrder = this.bare || DECODE_ORDER_FORMATS.has(this.name);
    this.looselyTimed = this.name === 'mpeg';
    if (this.looselyTimed) this.format.setFlags(AVFMT_FLAG_GENPTS);
  }

  /** The picture and the sounds. */
  get streams(): Stream[] {
    return this.picture ? [this.picture, ...this.sounds] : [...this.sounds];
  }

  /** In bytes. */
  get size(): number {
    return Number(this.#file.sizeSync());
  }

  /** The first bytes of the file, or for a negative count its last. Reading goes on from where it was. */
  peek(count: number): Buffer {
    const place = this.#file.tell();
    this.#file.seekSync(BigInt(count > 0 ? 0 : Math.max(0, this.size + count)), AVSEEK_SET);
    const bytes = this.#file.readSync(Math.abs(count));
    this.#file.seekSync(place, AVSEEK_SET);
    return typeof bytes === 'number' ? Buffer.alloc(0) : bytes;
  }

  #readHeader(path: string): string {
    this.format.allocContext();
    setOptions(this.format, { protocol_whitelist: 'none' });
    this.format.pb = this.#file;
    // The extension helps to recognise bare streams. The rest of the name could be taken for a pattern or a URL.
    const hint = `media${extname(path).replace(/[^.\w]/g, '')}`;
    const head = this.peek(HEAD_BYTES);
    if (refersElsewhere(head)) {
      throw mediaFailure(
        path,
        'is a playlist or refers to other media, which is not followed: add the recordings themselves',
      );
    }
    if (this.format.openInputSync(hint, null, null) < 0) {
      throw mediaFailure(path, head.toString('latin1', 4, 8) === 'ftyp' ? NO_INDEX : UNREADABLE);
    }
    const [name] = this.format.iformat!.name!.split(',');
    if (TEXT_FORMATS.has(name)) throw mediaFailure(path, UNREADABLE);
    if (STILL_FORMATS.test(name) && !this.format.streams.every(isJpegOrPng)) {
      throw mediaFailure(path, 'is not a recording, nor a still image in JPEG or PNG');
    }
    if (this.format.findStreamInfoSync(null) < 0) throw mediaFailure(path, UNREADABLE);
    return name;
  }

  [Symbol.dispose](): void {
    this.format.closeInputSync();
    this.#file.closepSync();
  }
}

function checkFile(path: string): void {
  let stats;
  try {
    stats = statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    throw mediaFailure(path, `cannot be read (${messageOf(error)})`);
  }
  if (!stats) throw mediaFailure(path, 'does not exist');
  if (stats.isDirectory()) throw mediaFailure(path, 'is a folder, not a recording');
  if (!stats.isFile()) throw mediaFailure(path, 'is not an ordinary file');
  if (stats.size === 0) throw mediaFailure(path, 'is empty');
}

/** FFmpeg knows an HLS playlist only under its own extension. */
function refersElsewhere(head: Buffer): boolean {
  return REFERRING_FORMATS.has(InputFormat.probe(padded(head), 'media.m3u8')?.name ?? '');
}

function area({ codecpar }: Stream): number {
  return codecpar.width * codecpar.height;
}

function isPicture(stream: Stream): boolean {
  const isCover = stream.hasDisposition(AV_DISPOSITION_ATTACHED_PIC);
  return stream.codecpar.codecType === AVMEDIA_TYPE_VIDEO && area(stream) > 0 && !isCover;
}

function isSound({ codecpar }: Stream): boolean {
  return codecpar.codecType === AVMEDIA_TYPE_AUDIO && codecpar.sampleRate > 0 && codecpar.channels > 0;
}

/** The same bytes, with zeros after them in memory. */
function padded(bytes: Buffer): Buffer {
  return Buffer.concat([bytes], bytes.length + PROBE_PADDING).subarray(0, bytes.length);
}
