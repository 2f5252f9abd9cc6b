import {
  AV_CODEC_FLAG_FRAME_DURATION,
  AV_CODEC_FLAG_GLOBAL_HEADER,
  AVERROR_EAGAIN,
  AVERROR_EOF,
  type FFEncoderCodec,
} from 'node-av/constants';
import { Codec, CodecContext, type Frame, type Packet } from 'node-av/lib';
import { check, newPacket, setOptions, type Options } from './ffmpeg.ts';

/**
 * On Linux, x264 aligns any buffer of 1.75 MiB or more to a huge page, at which Electron's allocator ends the process.
 * This many pixels a frame keeps its pictures below that, and this lowest quantiser its output buffer.
 */
export const [X264_AREA, X264_LOWEST_QUANTISER] = [864 * 486, 15];

export interface Encoding {
  /** FFmpeg's name for the encoder. */
  readonly codec: string;
  readonly settings: Partial<CodecContext>;
  readonly options?: Options;
}

export class Encoder implements Disposable {
  readonly context = new CodecContext();
  readonly #packet = newPacket();

  /** With `globalHeader`, what the decoder needs to start is kept for the container, and not put in the stream. */
  constructor({ codec: name, settings, options = {} }: Encoding, globalHeader: boolean = false) {
    const codec = Codec.findEncoderByName(name as FFEncoderCodec);
    if (!codec) throw new Error(`FFmpeg has no encoder called ${name}`);
    this.context.allocContext3(codec);
    Object.assign(this.context, settings);
    // Without this the last frame has no length, and players leave it out.
    this.context.setFlags(AV_CODEC_FLAG_FRAME_DURATION);
    if (globalHeader) this.context.setFlags(AV_CODEC_FLAG_GLOBAL_HEADER);
    setOptions(this.context, options);
    check(this.context.open2Sync(codec, null), `start ${name}`);
  }

  /** The packets that a frame completes, each lent until the next. Null ends the stream. */
  *encode(frame: Frame | null): Generator<Packet> {
    check(this.context.sendFrameSync(frame), 'encode');
    for (;;) {
      const code = this.context.receivePacketSync(this.#packet);
      if (code === AVERROR_EAGAIN || code === AVERROR_EOF) return;
      check(code, 'encode');
      yield this.#packet;
    }
  }

  [Symbol.dispose](): void {
    this.context.freeContext();
    this.#packet.free();
  }
}
