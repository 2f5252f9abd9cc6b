import { AV_CHANNEL_LAYOUT_MONO, AV_SAMPLE_FMT_S16 } from 'node-av/constants';
import { Rational } from 'node-av/lib';
import type { Media } from '#app/annotation/recording.ts';
import { MICROS_PER_SECOND, type Span, span } from '#app/annotation/time.ts';
import { readExcerpt } from './excerpt.ts';
import { checkUnchanged } from './unchanged.ts';
import { writeSound } from './write-sound.ts';
import { Writer } from './writer.ts';

/** A long clip is read this much at a time, in microseconds. */
const STRETCH = 60 * MICROS_PER_SECOND;

export interface ClipRequest {
  readonly media: Media;
  /** Indexes the media's sounds. */
  readonly stream: number;
  readonly span: Span;
  readonly path: string;
}

/** Writes a span of a sound as 16-bit WAV at its own rate, with its channels mixed. */
export async function writeClip({ media, stream, span: { begin, end }, path }: ClipRequest): Promise<void> {
  await checkUnchanged(media);
  const { sampleRate } = media.sounds[stream];
  using writer = new Writer(path, 'wav');
  const settings = {
    sampleRate,
    sampleFormat: AV_SAMPLE_FMT_S16,
    channelLayout: AV_CHANNEL_LAYOUT_MONO,
    timeBase: new Rational(1, sampleRate),
  };
  const outlet = writer.addEncoded({ codec: 'pcm_s16le', settings });
  writer.start();
  for (let from: number = begin, written = 0; from < end; from += STRETCH) {
    const samples = await readExcerpt(media, {
      stream,
      channel: null,
      span: span(from, Math.min(end, from + STRETCH)),
      sampleRate,
    });
    Array.from(writeSound(outlet, [samples], written));
    written += samples.length;
  }
  writer.finish();
}
