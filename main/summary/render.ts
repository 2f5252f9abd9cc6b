import { extname } from 'node:path';
import type { Progress, RgbImage } from '#app/analysers/inputs.ts';
import type { CutPoints } from '#app/analysers/saliency/summary/cut-points.ts';
import { fadeAt, overlapAdd, type Splice } from '#app/analysers/saliency/summary/splices.ts';
import { frameAt } from '#app/annotation/frames.ts';
import type { Media } from '#app/annotation/recording.ts';
import { micros, span, totalLength } from '#app/annotation/time.ts';
import { Failure } from '#app/failure.ts';
import { blankImage, mixInto } from '#app/signal/image.ts';
import { FrameFinder } from '../media/frame-finder.ts';
import { Reader } from '../media/reader.ts';
import { readSound } from '../media/sound-blocks.ts';
import { writeSoundFile } from '../media/write-sound-file.ts';
import { videoSoundShape, writeVideo, type VideoFrame, type VideoSound } from '../media/write-video.ts';
import { VIDEO_EXTENSIONS } from './extensions.ts';

const WHOLE = { x: 0, y: 0, width: 1, height: 1 };

export interface Rendering {
  readonly media: Media;
  /** Indexes the media's sounds. */
  readonly stream: number;
  readonly points: CutPoints;
  /** Their ends are cut points. */
  readonly splices: readonly Splice[];
  /** It ends in one of `summaryExtensions`. */
  readonly path: string;
}

/** Joins the pieces with a linear overlap-add of picture and sound. The file is written whole or not at all. */
export async function render(rendering: Rendering, progress: Progress, signal: AbortSignal): Promise<void> {
  const { media, stream, splices, path } = rendering;
  const length = totalLength(splices);
  const reach = (time: number): void => {
    if (signal.aborted) throw new Failure(`${path} was not written, because rendering was stopped.`);
    progress(time / length);
  };
  using reader = new Reader(media);
  const sound = media.sounds.length > 0 ? splicedSound(reader, media, stream, splices) : undefined;
  if (!media.picture || !VIDEO_EXTENSIONS.includes(extname(path).toLowerCase()))
    return await writeSoundFile(path, sound!, reach);
  const frames = splicedFrames(rendering, reach);
  await writeVideo({ ...media.picture, path, sources: [media.path], pixels: 'rgb', frames, sound });
}

export function splicedSound(reader: Reader, media: Media, stream: number, splices: readonly Splice[]): VideoSound {
  const index = reader.soundIndex(stream);
  const shape = videoSoundShape(media.sounds[stream]);
  return { ...shape, chunks: overlapAdd(splices, shape, (first) => readSound(reader, index, shape, first)) };
}

async function* splicedFrames(
  { media, points, splices }: Rendering,
  reach: (time: number) => void,
): AsyncGenerator<VideoFrame> {
  // Pieces take turns, so that in a fade each of the two is decoded straight on.
  using even = new FrameFinder(media);
  using odd = new FrameFinder(media);
  const draw = (image: RgbImage, index: number, cell: number): Promise<void> =>
    (index % 2 ? odd : even).draw(image, { ...WHOLE, time: micros(points[cell]) });
  const [image, other] = [0, 1].map(() => blankImage(media.picture!.width, media.picture!.height));
  for (const [index, { begin, end, at }] of splices.entries()) {
    for (let cell = frameAt(points, begin); points[cell] < end; cell++) {
      await draw(image, index, cell);
      const fade = fadeAt(splices, index, (points[cell] + points[cell + 1]) / 2);
      if (fade) {
        await draw(other, fade.index, frameAt(points, fade.time));
        mixInto(image, other, fade.share);
      }
      const shown = span(at + points[cell] - begin, at + points[cell + 1] - begin);
      yield { ...shown, image };
      reach(shown.end);
    }
  }
}
