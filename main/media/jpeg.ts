import { AV_CODEC_ID_MJPEG, AV_PIX_FMT_RGB24, AV_PIX_FMT_YUVJ420P, AVCOL_RANGE_JPEG } from 'node-av/constants';
import { Codec, CodecContext } from 'node-av/lib';
import type { Size } from '#app/analysers/faces/areas.ts';
import type { RgbImage } from '#app/analysers/inputs.ts';
import { imageFrame } from './borrowed-frames.ts';
import { Encoder } from './encoder.ts';
import { check, MICROSECOND, newFrame, newPacket, setOptions } from './ffmpeg.ts';
import { Scaler } from './scaler.ts';

/** From 2, the finest, to 31. */
const QUANTISER = 3;
/** FFmpeg counts up to this many pixels more in each row against its limit. */
const ROW_PADDING = 64;

export function encodeJpeg(image: RgbImage): Uint8Array {
  const { width, height } = image;
  using frame = imageFrame(image);
  using scaler = new Scaler();
  const pixelFormat = AV_PIX_FMT_YUVJ420P;
  using encoder = new Encoder({
    codec: 'mjpeg',
    settings: { width, height, pixelFormat, colorRange: AVCOL_RANGE_JPEG, timeBase: MICROSECOND, threadCount: 1 },
    options: { qmin: QUANTISER, qmax: QUANTISER },
  });
  const [packet] = encoder.encode(scaler.scale(frame, width, height, pixelFormat, 'area'));
  return new Uint8Array(packet.data!);
}

/** Reads images whose size is known. One that claims to be much larger is refused before it is decoded. */
export class JpegDecoder implements Disposable {
  readonly #context = new CodecContext();
  readonly #scaler = new Scaler();

  constructor() {
    const codec = Codec.findDecoder(AV_CODEC_ID_MJPEG);
    this.#context.allocContext3(codec);
    this.#context.threadCount = 1;
    check(this.#context.open2Sync(codec, null), 'start reading JPEG');
  }

  /** Null if the bytes are not such an image. */
  decode(bytes: Buffer, { width, height }: Size): RgbImage | null {
    using packet = newPacket();
    using frame = newFrame();
    packet.data = bytes;
    setOptions(this.#context, { max_pixels: (width + ROW_PADDING) * height });
    if (this.#context.sendPacketSync(packet) < 0 || this.#context.receiveFrameSync(frame) < 0) return null;
    const data = this.#scaler.scale(frame, width, height, AV_PIX_FMT_RGB24, 'bilinear').toBuffer();
    return { width, height, data };
  }

  [Symbol.dispose](): void {
    this.#context.freeContext();
    this.#scaler[Symbol.dispose]();
  }
}

/** For a file of text. */
export function jpegInBase64(image: RgbImage): string {
  return Buffer.from(encodeJpeg(image)).toString('base64');
}
