import { MICROS_PER_SECOND } from '#app/annotation/time.ts';
import type { Reader } from './reader.ts';
import { Resampler, type Block, type SoundShape } from './resampler.ts';
import { soundRuns } from './sound-runs.ts';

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
  let run: Resampler | undefined;
  try {
    for (const [frame, begin] of soundRuns(reader, index, from)) {
      if (begin !== null) {
        if (run) yield run.finish();
        run?.[Symbol.dispose]();
        run = new Resampler(frame, begin, shape);
      }
      const block = run?.push(frame);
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
