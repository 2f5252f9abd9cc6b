import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';
import { SAMPLE_RATE, type RgbImage } from '#app/analysers/inputs.ts';
import type { Media } from '#app/annotation/recording.ts';
import { openPicture } from './picture.ts';
import { probeMedia } from './probe.ts';
import { BEEP_LEVEL, MARK_SECONDS, makeRecording, type Recipe } from './recordings.fixture.ts';
import { openSound } from './sound.ts';

/** A folder for one test file, with a cache of its own. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'castline-media-'));
  const cache = join(folder, 'cache');
  vi.stubEnv('CASTLINE_CACHE', cache);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const at = (name: string) => join(folder, name);
  return { at, cache, record: (name: string, recipe?: Recipe) => probeMedia(makeRecording(at(name), recipe)) };
}

export function image(width: number, height: number): RgbImage {
  return { width, height, data: new Uint8Array(width * height * 3) };
}

/** The name of the colour at a place from 0 to 1. */
export function colourAt({ width, height, data }: RgbImage, x: number, y: number) {
  const at = (Math.floor(y * height) * width + Math.floor(x * width)) * 3;
  if (data[at] < 128) return 'black';
  return data[at + 1] < 128 ? 'red' : 'white';
}

/** Each frame's begin in microseconds, and each flash's in seconds. */
export async function watch(media: Media, warn?: (sentence: string) => void) {
  const [times, flashes]: number[][] = [[], []];
  const glance = image(16, 12);
  let lit = false;
  for await (const frame of openPicture(media, { warn }).frames()) {
    frame.draw(glance);
    const wasLit = lit;
    lit = colourAt(glance, 0.5, 0.5) === 'white';
    if (lit && !wasLit) flashes.push(frame.begin / 1e6);
    times.push(frame.begin);
  }
  return { times, flashes };
}

/** All the samples, and when each beep begins in seconds. */
export async function listen(media: Media, options?: Parameters<typeof openSound>[1]) {
  const chunks = await Array.fromAsync(openSound(media, options).samples());
  const samples = Float32Array.from(chunks.flatMap((chunk) => [...chunk]));
  const beeps: number[] = [];
  samples.forEach((sample, index) => {
    const time = index / SAMPLE_RATE;
    if (Math.abs(sample) > BEEP_LEVEL / 3 && time > (beeps.at(-1) ?? -1) + 2 * MARK_SECONDS) beeps.push(time);
  });
  return { samples, beeps };
}
