import { basename } from 'node:path';
import type { Media } from '#app/annotation/recording.ts';
import { fromSeconds, micros, MICROS_PER_SECOND } from '#app/annotation/time.ts';
import type { Peaks } from '#app/api.ts';
import { cachedBytes } from './cache.ts';
import { reportDamage, type Warn } from './damage.ts';
import { paced } from './paced.ts';
import { Reader } from './reader.ts';
import { readSound } from './sound-blocks.ts';
import { checkUnchanged } from './unchanged.ts';

const STEPS_PER_SECOND = 100;
const FULL_SCALE = 32_767;
const NEW_LINE = 0x0a;

/** The waveform of a sound, over all its channels or one. */
export async function loadPeaks(media: Media, stream: number, channel: number | null = null): Promise<Peaks> {
  const name = `waveform-${Number(stream)}${channel === null ? '' : `-${Number(channel)}`}`;
  const file = basename(media.path);
  // A line on any damage comes first, without the file's name, which may change. Then come the values.
  const bytes = await cachedBytes(media, name, async () => {
    let cause = '';
    const values = await measurePeaks(media, stream, channel, (sentence) => (cause = sentence.slice(file.length)));
    return Buffer.concat([Buffer.from(`${cause}\n`), values]);
  });
  const lineEnd = bytes.indexOf(NEW_LINE);
  return {
    step: micros(MICROS_PER_SECOND / STEPS_PER_SECOND),
    values: new Int16Array(bytes.buffer.slice(lineEnd + 1) as ArrayBuffer),
    ...(lineEnd > 0 && { damage: file + new TextDecoder().decode(bytes.subarray(0, lineEnd)) }),
  };
}

async function measurePeaks(media: Media, stream: number, channel: number | null, warn: Warn): Promise<Uint8Array> {
  await checkUnchanged(media);
  using reader = new Reader(media);
  const index = reader.soundIndex(stream);
  const { sampleRate } = reader.stream(index).codecpar;
  const channels = channel === null ? reader.stream(index).codecpar.channels : 1;
  const endOfStep = (step: number): number => Math.ceil(((step + 1) * sampleRate) / STEPS_PER_SECOND) * channels;
  // The waveform spans the whole recording, even where the sound stops before the picture.
  let values = new Int16Array(Math.ceil((media.duration * STEPS_PER_SECOND) / MICROS_PER_SECOND));
  let count = values.length;
  let step = 0;
  let read = 0;
  for await (const chunk of paced(readSound(reader, index, { sampleRate, channels, channel }))) {
    for (let from = 0; from < chunk.length;) {
      if (read + from >= endOfStep(step)) step++;
      if (step === values.length) values = new Int16Array(values.buffer.transfer(4 * (step + 1)));
      const to = Math.min(chunk.length, endOfStep(step) - read);
      values[step] = Math.max(values[step], Math.round(greatestMagnitude(chunk, from, to) * FULL_SCALE));
      count = Math.max(count, step + 1);
      from = to;
    }
    read += chunk.length;
  }
  reportDamage(reader, index, fromSeconds(read / channels / sampleRate), media.duration, warn);
  return new Uint8Array(values.buffer, 0, count * Int16Array.BYTES_PER_ELEMENT);
}

function greatestMagnitude(samples: Float32Array, from: number, to: number): number {
  let greatest = 0;
  for (let index = from; index < to; index++) {
    const magnitude = Math.abs(samples[index]);
    if (magnitude > greatest) greatest = magnitude;
  }
  return greatest;
}
