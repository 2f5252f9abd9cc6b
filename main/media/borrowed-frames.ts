import { AV_PIX_FMT_GRAY8, AV_PIX_FMT_RGB24, AV_SAMPLE_FMT_FLT } from 'node-av/constants';
import { Frame, type ChannelLayout } from 'node-av/lib';
import type { RgbImage } from '#app/analysers/inputs.ts';

/** node-av points a frame at the bytes that it is given, and neither copies them nor keeps them from being collected. */
const lenders = new WeakMap<Frame, Buffer>();

function borrow(data: ArrayBufferView, wrap: (bytes: Buffer) => Frame): Frame {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  const frame = wrap(bytes);
  lenders.set(frame, bytes);
  return frame;
}

/** A frame that shares the image's memory. An image with one byte a pixel is grey. */
export function imageFrame({ width, height, data }: RgbImage): Frame {
  const format = data.length === width * height ? AV_PIX_FMT_GRAY8 : AV_PIX_FMT_RGB24;
  return borrow(data, (bytes) => Frame.fromVideoBuffer(bytes, { width, height, format }));
}

/** A frame that shares the memory of interleaved samples. */
export function samplesFrame(samples: Float32Array, sampleRate: number, channelLayout: ChannelLayout): Frame {
  const shape = { nbSamples: samples.length / channelLayout.nbChannels, sampleRate, channelLayout };
  return borrow(samples, (bytes) => Frame.fromAudioBuffer(bytes, { ...shape, format: AV_SAMPLE_FMT_FLT }));
}
