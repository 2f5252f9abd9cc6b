import { SAMPLE_RATE } from '#app/analysers/inputs.ts';
import type { Scene } from '#app/analysers/sources/scene.ts';
import type { Media } from '#app/annotation/recording.ts';
import { mediaFailure } from '../media/container.ts';
import type { Warn } from '../media/damage.ts';
import { readExcerpt } from '../media/excerpt.ts';
import { openPicture } from '../media/picture.ts';

/** A recording, and which of its sounds is meant. */
export interface Heard {
  readonly media: Media;
  /** Indexes the media's sounds. */
  readonly stream: number;
  /** Null for the mix of all. */
  readonly channel: number | null;
}

export function openScene({ media, stream, channel }: Heard, warn?: Warn): Scene {
  if (media.sounds.length === 0) throw mediaFailure(media.path, 'has no sound');
  return {
    picture: openPicture(media, { warn }),
    hear: (span) => readExcerpt(media, { stream, channel, span, sampleRate: SAMPLE_RATE }),
  };
}
