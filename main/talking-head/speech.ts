import type { Size } from '#app/analysers/faces/areas.ts';
import type { Progress, RgbImage } from '#app/analysers/inputs.ts';
import { splicesOf } from '#app/analysers/saliency/summary/splices.ts';
import type { Album } from '#app/analysers/talking-head/album.ts';
import { SYNTHETIC_TAGS } from '#app/analysers/talking-head/mark.ts';
import type { HeadModel } from '#app/analysers/talking-head/model.ts';
import { FRAME_LENGTH, STEP } from '#app/analysers/talking-head/script.ts';
import { film, planSpeech } from '#app/analysers/talking-head/speak.ts';
import { readPronunciations } from '#app/analysers/words/pronunciations.ts';
import type { Media } from '#app/annotation/recording.ts';
import type { Labelled } from '#app/annotation/segment.ts';
import { lengthOf, MICROS_PER_SECOND, type Span } from '#app/annotation/time.ts';
import { Failure } from '#app/failure.ts';
import { rowCount, type Rows } from '#app/signal/rows.ts';
import { JpegDecoder } from '../media/jpeg.ts';
import { paced } from '../media/paced.ts';
import { Reader } from '../media/reader.ts';
import { writeVideo, type VideoFrame } from '../media/write-video.ts';
import { splicedSound } from '../summary/render.ts';

export interface Speech {
  /** Of the sound. The words are timed from its start. */
  readonly stretch: Span;
  readonly words: readonly Labelled[];
  readonly pronunciations?: string;
  /** Without it, the video is silent. `stream` indexes the media's sounds. */
  readonly sound?: { readonly media: Media; readonly stream: number };
  readonly path: string;
  /** Files that it may not replace. */
  readonly sources: readonly string[];
}

export function plan(model: HeadModel, { words, stretch, pronunciations = '' }: Speech): Promise<Rows> {
  return planSpeech(model, words, lengthOf(stretch), readPronunciations(pronunciations));
}

export function syntheticFrames(album: Album, trajectory: Rows, progress: Progress): AsyncIterable<VideoFrame> {
  function* frames(): Generator<VideoFrame> {
    using decoder = new JpegDecoder();
    const unpack = (packed: string, size: Size): RgbImage => {
      const image = decoder.decode(Buffer.from(packed, 'base64'), size);
      if (!image) throw new Failure('The model holds a damaged picture: fetch or teach it again.');
      return image;
    };
    for (const frame of film(album, trajectory, unpack)) {
      progress(frame.begin / (STEP * rowCount(trajectory)));
      yield frame;
    }
  }
  return paced(frames());
}

/** With the speech's sound, and with metadata that say that it is synthetic. */
export async function writeSynthetic(
  speech: Speech,
  { width, height }: Size,
  frames: AsyncIterable<VideoFrame>,
): Promise<void> {
  const { path, sources, stretch, sound: heard } = speech;
  using reader = heard && new Reader(heard.media);
  const sound = heard && splicedSound(reader!, heard.media, heard.stream, splicesOf([stretch]));
  const frameRate = MICROS_PER_SECOND / FRAME_LENGTH;
  await writeVideo({ path, sources, width, height, frameRate, pixels: 'rgb', frames, sound, tags: SYNTHETIC_TAGS });
}

export async function speak(model: HeadModel, speech: Speech, progress: Progress): Promise<void> {
  await writeSynthetic(speech, model.album.face, syntheticFrames(model.album, await plan(model, speech), progress));
}
