import type { Progress } from '#app/analysers/inputs.ts';
import type { Markings } from '#app/analysers/sources/markings.ts';
import { maskedFrames } from '#app/analysers/sources/masked-frames.ts';
import type { Scene } from '#app/analysers/sources/scene.ts';
import { lengthOf, span, toSeconds, type Span } from '#app/annotation/time.ts';
import { mediaFailure } from '../media/container.ts';
import { Reader } from '../media/reader.ts';
import { readSound } from '../media/sound-blocks.ts';
import { videoSoundShape, writeVideo, type VideoFrame, type VideoSound } from '../media/write-video.ts';
import { Feed } from './feed.ts';
import { openScene, type Heard } from './scene.ts';

export interface ExtractRequest extends Heard {
  readonly span: Span;
  readonly markings: Markings;
  /** Where to write the cut-out video with its sound, and where the mask. */
  readonly paths: { readonly cutOut?: string; readonly mask?: string };
}

/** Cuts once, and writes either file or both as it goes. To give up, throw from `progress`. */
export async function writeExtract(request: ExtractRequest, progress: Progress): Promise<void> {
  const { media, markings, paths } = request;
  const scene = openScene(request);
  const shown = await fromFirstFrame(scene, request);
  const start = (path: string | undefined, pixels: 'rgb' | 'grey', sound?: VideoSound): Feed<VideoFrame> | undefined =>
    path === undefined
      ? undefined
      : new Feed((frames) => writeVideo({ ...media.picture!, sources: [media.path], path, pixels, frames, sound }));
  const [cutOuts, masks] = [start(paths.cutOut, 'rgb', soundOf(request, shown)), start(paths.mask, 'grey')];
  try {
    for await (const { begin, end, mask, cutOut } of maskedFrames(scene, markings, shown)) {
      const times = span(begin - shown.begin, end - shown.begin);
      await cutOuts?.put({ ...times, image: cutOut });
      await masks?.put({ ...times, image: { ...cutOut, data: mask } });
      progress(times.begin / lengthOf(shown));
    }
    await cutOuts?.finish();
    await masks?.finish();
  } catch (error) {
    await Promise.all([cutOuts?.abandon(), masks?.abandon()]);
    throw error;
  }
}

/** An excerpt starts with a frame. A whole recording keeps its clock. */
async function fromFirstFrame({ picture }: Scene, { media, span: { begin, end } }: ExtractRequest): Promise<Span> {
  for await (const frame of picture.frames(begin)) {
    if (frame.begin >= end) break;
    if (frame.begin >= begin) return span(begin > 0 ? frame.begin : 0, end);
  }
  throw mediaFailure(media.path, `has no frame between ${toSeconds(begin)} and ${toSeconds(end)} seconds`);
}

function soundOf({ media, stream }: Heard, { begin, end }: Span): VideoSound {
  const shape = videoSoundShape(media.sounds[stream]);
  const [first, last] = [begin, end].map((time) => Math.round(toSeconds(time * shape.sampleRate)));
  function* chunks(): Generator<Float32Array> {
    using reader = new Reader(media);
    let left = (last - first) * shape.channels;
    for (const chunk of readSound(reader, reader.soundIndex(stream), shape, first)) {
      yield chunk.subarray(0, left);
      if ((left -= chunk.length) <= 0) return;
    }
  }
  return { ...shape, chunks: chunks() };
}
