import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { micros } from '#app/annotation/time.ts';
import { colourAt, image, scratch, watch } from './marks.fixture.ts';
import { openPicture } from './picture.ts';
import { probeMedia } from './probe.ts';
import { keepThumbnail, loadThumbnail } from './thumbnails.ts';

const { at, record } = scratch();
const whole = (time: number) => ({ time: micros(time), x: 0, y: 0, width: 1, height: 1 });

/** A row of JPEGs is a motion JPEG. */
async function decodeJpeg(bytes: Uint8Array) {
  writeFileSync(at('thumbnail.mjpeg'), Buffer.concat(Array(8).fill(bytes)));
  const picture = openPicture(await probeMedia(at('thumbnail.mjpeg')));
  const decoded = image(picture.width, picture.height);
  for await (const frame of picture.frames()) frame.draw(decoded);
  return decoded;
}

test.each([
  ['seek.mp4', {}],
  ['seek.mkv', {}],
  ['seek.mpg', {}],
  ['seek.ts', { options: { g: 100 } }],
  ['seek.avi', {}],
  ['h264.avi', { codec: 'libx264' }],
  ['seek.h264', {}],
])('%s gives the very frame shown at each time, in any order', async (name, picture) => {
  const media = await record(name, { seconds: 10, marks: [1, 5.32, 9], picture, sounds: [] });
  const [first, second, third] = (await watch(media)).flashes.map((seconds) => seconds * 1e6);
  const times = [third, second - 1, second, second + 199_999, second + 200_000, first, first - 1, third - 1, 99e6, -1];
  const colours = [];
  for (const bytes of await Promise.all(times.map((time) => loadThumbnail(media, whole(time))))) {
    colours.push(colourAt(await decodeJpeg(bytes), 0.5, 0.5));
  }
  expect(colours.join(' ')).toBe('white black white white black white black black black black');
});

test('a region is 128 pixels on its short side', async () => {
  const media = await record('region.mp4');
  const region = await decodeJpeg(await loadThumbnail(media, { ...whole(0), width: 0.375, height: 0.25 }));
  expect([region.width, region.height]).toEqual([256, 128]);
  expect([colourAt(region, 0.6, 0.5), colourAt(region, 0.72, 0.5)]).toEqual(['red', 'black']);
  await expect(loadThumbnail(media, { ...whole(0), width: NaN })).rejects.toThrow('region.mp4 has no such region.');
});

test('a kept image is given back without the media', async () => {
  const media = { ...(await record('kept.mp4')), path: at('elsewhere.mp4') };
  const face = image(45, 61);
  face.data.fill(255);
  await keepThumbnail(media, whole(7), face);
  const kept = await decodeJpeg(await loadThumbnail(media, whole(7)));
  expect([kept.width, kept.height, colourAt(kept, 0.5, 0.5)]).toEqual([45, 61, 'white']);
});
