import { SAMPLE_RATE, type Sound } from '#app/analysers/inputs.ts';
import type { Media } from '#app/annotation/recording.ts';
import { fromSeconds } from '#app/annotation/time.ts';
import { reportDamage, type Warn } from './damage.ts';
import { paced } from './paced.ts';
import { Reader } from './reader.ts';
import { readSound } from './sound-blocks.ts';

/** `stream` indexes the media's sounds. The file is opened anew each time its samples are asked for. */
export function openSound(media: Media, { stream = 0, warn }: { stream?: number; warn?: Warn } = {}): Sound {
  function* samples(): Generator<Float32Array> {
    using reader = new Reader(media);
    const index = reader.soundIndex(stream);
    let count = 0;
    for (const chunk of readSound(reader, index, { sampleRate: SAMPLE_RATE, channels: 1 })) {
      count += chunk.length;
      yield chunk;
    }
    reportDamage(reader, index, fromSeconds(count / SAMPLE_RATE), media.duration, warn);
  }
  return { duration: media.duration, samples: () => paced(samples()) };
}
