import { AV_PIX_FMT_YUVJ420P, AVCOL_RANGE_JPEG } from 'node-av/constants';
import type { RgbImage } from '#app/analysers/inputs.ts';
import { imageFrame } from './borrowed-frames.ts';
import { Encoder } from './encoder.ts';
import { MICROSECOND } from './ffmpeg.ts';
import { Scaler } from './scaler.ts';

/** From 2, the finest, to 31. */
const QUANTISER = 3;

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
