import type { Media } from '#app/annotation/recording.ts';
import { toSeconds, type Span } from '#app/annotation/time.ts';
import { mediaFailure } from './container.ts';
import { KeptOpen } from './kept-open.ts';
import { paced } from './paced.ts';
import { Reader } from './reader.ts';
import { readSound } from './sound-blocks.ts';

export interface ExcerptRequest {
  /** Indexes the media's sounds. */
  readonly stream: number;
  /** Null for the mix of all. */
  readonly channel: number | null;
  readonly span: Span;
  readonly sampleRate: number;
}

/** 23 minutes at 48 kHz. */
const MOST_SAMPLES = 2 ** 26;
const [LOWEST_RATE, HIGHEST_RATE] = [1000, 768_000];

const readers = new KeptOpen((media) => new Reader(media));

/** The samples from the one nearest the span's begin up to the one nearest its end. Outside the sound they are zero. */
export function readExcerpt(
  media: Media,
  { stream, channel, span, sampleRate }: ExcerptRequest,
): Promise<Float32Array> {
  return readers.use(media, async (reader) => {
    const index = reader.soundIndex(stream);
    const [first, last] = [span.begin, span.end].map((time) => Math.round(toSeconds(time * sampleRate)));
    if (!(Number.isInteger(sampleRate) && sampleRate >= LOWEST_RATE && sampleRate <= HIGHEST_RATE)) {
      throw mediaFailure(media.path, `cannot be read at ${sampleRate} samples a second`);
    }
    if (!(last - first <= MOST_SAMPLES)) throw mediaFailure(media.path, 'cannot be read in so long an excerpt');
    if (channel !== null && !(channel >= 0 && channel < reader.stream(index).codecpar.channels)) {
      throw mediaFailure(media.path, `has no channel ${channel + 1}`);
    }

    const excerpt = new Float32Array(Math.max(0, last - first));
    let next = Math.max(0, first);
    if (next >= last) return excerpt;
    for await (const chunk of paced(readSound(reader, index, { sampleRate, channels: 1, channel }, next))) {
      excerpt.set(chunk.subarray(0, last - next), next - first);
      next += chunk.length;
      if (next >= last) break;
    }
    return excerpt;
  });
}
