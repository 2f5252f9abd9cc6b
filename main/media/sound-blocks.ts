import { MICROS_PER_SECOND } from '#app/annotation/time.ts';
import { decode, openDecoder } from './decode.ts';
import { known } from './ffmpeg.ts';
import type { Reader } from './reader.ts';
import { Resampler, type Block, type SoundShape } from './resampler.ts';

/** Timestamps that differ from the count of samples by less than this, in microseconds, are only rounded. */
export const DRIFT = 10_000;
/** Some recorders stamp their frames this unevenly. A smaller difference is followed only if it lasts. */
const JITTER = 60_000;
const LASTING_FRAMES = 8;
/** After a seek, decoders need this long to settle, and MPEG program streams to give true times. */
const RUN_UP = MICROS_PER_SECOND;
/** The part of the run-up that is kept, to fill the resampler's filter. */
const FILTER_RUN_UP = 50_000;
const SILENCE_SAMPLES = 16_384;

/**
 * A sound from sample number `first` on, interleaved and within -1 to 1, in chunks that follow on without a break.
 * What the file leaves out is silence, and what it holds twice is heard once.
 */
export function* readSound(
  reader: Reader,
  index: number,
  shape: SoundShape,
  first: number = 0,
): Generator<Float32Array> {
  const { channels, sampleRate } = shape;
  let next = first;
  for (const { position, samples } of placedBlocks(reader, index, shape, (first * MICROS_PER_SECOND) / sampleRate)) {
    while (next < position) {
      const count = Math.min(position - next, SILENCE_SAMPLES);
      yield new Float32Array(count * channels);
      next += count;
    }
    const fresh = samples.subarray((next - position) * channels);
    next += fresh.length / channels;
    if (fresh.length > 0) yield limit(fresh);
  }
}

function* placedBlocks(reader: Reader, index: number, shape: SoundShape, from: number): Generator<Block> {
  using decoder = openDecoder(reader, index);
  let run: Resampler | undefined;
  let driftingFrames = 0;
  let skippedTo = 0;
  try {
    for (const frame of decode(reader, decoder, reader.packets(index, from - RUN_UP))) {
      const begin: number = known(frame.pts) ?? run?.next ?? skippedTo;
      if (!run) {
        skippedTo = begin + (frame.nbSamples * MICROS_PER_SECOND) / frame.sampleRate;
        if (skippedTo < from - FILTER_RUN_UP) continue;
      }
      const drift = run ? Math.abs(begin - run.next) : 0;
      driftingFrames = drift > DRIFT ? driftingFrames + 1 : 0;
      if (!run?.accepts(frame) || drift > JITTER || driftingFrames > LASTING_FRAMES) {
        if (run) yield run.finish();
        run?.[Symbol.dispose]();
        run = new Resampler(frame, begin, shape);
        driftingFrames = 0;
      }
      const block = run.push(frame);
      if (block) yield block;
    }
    if (run) yield run.finish();
  } finally {
    run?.[Symbol.dispose]();
  }
}

/** Floating-point files may hold any number, and some that are none. */
function limit(samples: Float32Array): Float32Array {
  for (let index = 0; index < samples.length; index++) {
    const sample = samples[index];
    if (!(Math.abs(sample) <= 1)) samples[index] = Math.sign(sample) || 0;
  }
  return samples;
}
