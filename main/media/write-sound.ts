import { AV_SAMPLE_FMT_FLT } from 'node-av/constants';
import { SoftwareResampleContext } from 'node-av/lib';
import { MICROS_PER_SECOND } from '#app/annotation/time.ts';
import { samplesFrame } from './borrowed-frames.ts';
import { check, newFrame } from './ffmpeg.ts';
import type { EncodedOutlet } from './writer.ts';

/** For encoders that take any number. */
const FRAME_SAMPLES = 1024;

/** Encodes interleaved samples, which start at sample number `first`. Yields the time reached after each frame. */
export function* writeSound(
  outlet: EncodedOutlet,
  chunks: Iterable<Float32Array>,
  first: number = 0,
): Generator<number> {
  const { sampleRate, sampleFormat, channelLayout, channels, frameSize } = outlet.encoder.context;
  using converter = new SoftwareResampleContext();
  converter.allocSetOpts2(channelLayout, sampleFormat, sampleRate, channelLayout, AV_SAMPLE_FMT_FLT, sampleRate);
  check(converter.init(), 'convert the sound');
  let position = first;
  for (const samples of regroup(chunks, (frameSize || FRAME_SAMPLES) * channels)) {
    using source = samplesFrame(samples, sampleRate, channelLayout);
    using frame = Object.assign(newFrame(), { sampleRate, channelLayout, format: sampleFormat });
    check(converter.convertFrame(frame, source), 'convert the sound');
    frame.pts = BigInt(position);
    outlet.write(frame);
    position += samples.length / channels;
    yield (position * MICROS_PER_SECOND) / sampleRate;
  }
}

/** Chunks of one length, but for the last. Each is lent until the next. */
function* regroup(chunks: Iterable<Float32Array>, length: number): Generator<Float32Array> {
  const group = new Float32Array(length);
  let filled = 0;
  for (const chunk of chunks) {
    for (let from = 0; from < chunk.length;) {
      const part = chunk.subarray(from, from + length - filled);
      group.set(part, filled);
      from += part.length;
      filled = (filled + part.length) % length;
      if (filled === 0) yield group;
    }
  }
  if (filled > 0) yield group.subarray(0, filled);
}
