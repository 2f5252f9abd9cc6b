import type { Frame, Picture } from '#app/analysers/inputs.ts';
import type { Media } from '#app/annotation/recording.ts';
import { ZERO } from '#app/annotation/time.ts';
import { mediaFailure } from './container.ts';
import { reportDamage, type Warn } from './damage.ts';
import { geometryOf } from './geometry.ts';
import { paced } from './paced.ts';
import { Painter } from './painter.ts';
import { Reader } from './reader.ts';
import { shownFrames } from './shown-frames.ts';

/** The file is opened anew each time its frames are asked for. */
export function openPicture(media: Media, { warn }: { warn?: Warn } = {}): Picture {
  if (!media.picture) throw mediaFailure(media.path, 'has no picture');
  function* frames(from: number): Generator<Frame> {
    using reader = new Reader(media);
    const index = reader.pictureIndex();
    using painter = new Painter(geometryOf(reader.stream(index)));
    let reached = 0;
    for (const { begin, end, pixels } of shownFrames(reader, from, { rough: true })) {
      reached = end;
      yield { begin, end, draw: (target, region) => painter.draw(pixels, target, region) };
    }
    reportDamage(reader, index, reached, media.duration, warn);
  }
  const { width, height } = media.picture;
  return { duration: media.duration, width, height, frames: (from = ZERO) => paced(frames(from)) };
}
