import fc from 'fast-check';
import { expect, test } from 'vitest';
import { imageFrame } from './borrowed-frames.ts';
import { loadFrameTimes } from './frame-times.ts';
import { colourAt, image, scratch } from './marks.fixture.ts';
import { Painter } from './painter.ts';
import { openPicture } from './picture.ts';

const { record } = scratch();

test.each([
  [0, 0.1, 0.1],
  [90, 0.9, 0.1],
  [180, 0.9, 0.9],
  [270, 0.1, 0.9],
])('a picture turned by %d degrees has its corner where a player shows it', async (rotation, x, y) => {
  const media = await record(`turned ${rotation}.mp4`, { seconds: 0.04, picture: { rotation }, sounds: [] });
  const [whole, corner] = [image(40, 40), image(8, 8)];
  for await (const frame of openPicture(media).frames()) {
    frame.draw(whole);
    frame.draw(corner, { x: x - 0.08, y: y - 0.08, width: 0.16, height: 0.16 });
  }
  const colours = [colourAt(whole, x, y), colourAt(whole, 1 - x, y), colourAt(whole, x, 1 - y)];
  expect(colours).toEqual(['red', 'black', 'black']);
  expect([colourAt(corner, 0, 0), colourAt(corner, 0.99, 0.99)]).toEqual(['red', 'red']);
});

test.each([
  ['libx264', 'yuv420p', 'mp4'],
  ['libx265', 'yuv420p10le', 'mp4'],
  ['prores_ks', 'yuv422p10le', 'mov'],
  ['mjpeg', 'yuvj420p', 'avi'],
  ['png', 'rgb24', 'mov'],
])('%s in %s keeps its colours at every size', async (codec, pixels, extension) => {
  const picture = { codec, pixels, width: 640, height: 360 };
  const media = await record(`${codec}.${extension}`, { seconds: 0.04, picture, sounds: [] });
  const targets = [image(32, 18), image(113, 111), image(322, 181), image(700, 400)];
  for await (const frame of openPicture(media).frames()) for (const target of targets) frame.draw(target);
  for (const { data } of targets) {
    const found = [...data.subarray(0, 3), ...data.subarray(-3)];
    [255, 0, 0, 0, 0, 0].forEach((level, index) => expect(Math.abs(found[index] - level)).toBeLessThan(8));
  }
});

test('frames follow on without a break, however uneven they are', async () => {
  const media = await record('uneven.mkv', { picture: { keep: (time) => time < 1 || time >= 3 } });
  const frames = await Array.fromAsync(openPicture(media).frames());
  expect(frames.map(({ end }) => end)).toEqual([...frames.slice(1).map(({ begin }) => begin), 4_000_000]);
  expect(frames[24]).toMatchObject({ begin: 960_000, end: 3_000_000 });
});

test('a large picture, which is decoded roughly, keeps every frame and its time', async () => {
  const media = await record('large.mp4', { seconds: 0.6, picture: { width: 1280, height: 720 }, sounds: [] });
  const frames = await Array.fromAsync(openPicture(media).frames());
  expect(frames.map(({ begin }) => begin)).toEqual(Array.from({ length: 15 }, (_, frame) => frame * 40_000));
});

test('a recording of sound alone says that it has no picture', async () => {
  const media = await record('talk.wav');
  expect(() => openPicture(media)).toThrow('talk.wav has no picture.');
});

function frameOf(width: number, height: number, pixel: (x: number, y: number) => number[]) {
  const rows = Array.from({ length: width * height }, (_, at) => pixel(at % width, Math.floor(at / width)));
  return imageFrame({ width, height, data: Uint8Array.from(rows.flat()) });
}

test('any region of any orientation is drawn from the right place, and black outside', () => {
  // Red and green say where a pixel is stored, and blue that it is inside.
  using frame = frameOf(250, 200, (x, y) => [x, y, 255]);
  const share = (min: number, max: number) => fc.integer({ min, max }).map((value) => value / 997);
  const region = fc.record({
    x: share(-300, 1000),
    y: share(-300, 1000),
    width: share(20, 1400),
    height: share(20, 1400),
  });
  const turn = fc.record({ transposed: fc.boolean(), mirroredX: fc.boolean(), mirroredY: fc.boolean() });
  const side = fc.integer({ min: 24, max: 64 });
  fc.assert(
    fc.property(region, turn, side, side, (box, orientation, width, height) => {
      using painter = new Painter({ width: 1, height: 1, ...orientation });
      const target = image(width, height);
      target.data.fill(99);
      painter.draw(frame, target, box);
      const [stepX, stepY] = [box.width / width, box.height / height];
      let worst = 0;
      for (let at = 0; at < width * height; at++) {
        const [x, y] = [box.x + ((at % width) + 0.5) * stepX, box.y + (Math.floor(at / width) + 0.5) * stepY];
        const [red, green, blue] = target.data.subarray(at * 3);
        const inset = Math.min(Math.min(x, 1 - x) / stepX, Math.min(y, 1 - y) / stepY);
        if (inset < -1e-6) worst = Math.max(worst, 9 * (red + green + blue));
        if (inset < 1) continue;
        const shown = [orientation.mirroredX ? 1 - x : x, orientation.mirroredY ? 1 - y : y];
        const [across, down] = orientation.transposed ? shown.reverse() : shown;
        worst = Math.max(worst, Math.abs(red + 0.5 - across * 250), Math.abs(green + 0.5 - down * 200), 255 - blue);
      }
      expect(worst).toBeLessThan(3);
    }),
  );
});

test('a tiny target averages noise away', () => {
  let seed = 1;
  using frame = frameOf(640, 360, () => Array(3).fill((seed = (seed * 48_271) % 2_147_483_647) % 256));
  using painter = new Painter({ width: 640, height: 360, transposed: false, mirroredX: false, mirroredY: false });
  const target = image(64, 36);
  painter.draw(frame, target);
  const spread = Math.sqrt(target.data.reduce((sum, level) => sum + (level - 127.5) ** 2, 0) / target.data.length);
  const spreadOfOnePixel = 256 / Math.sqrt(12);
  expect(spread).toBeLessThan(spreadOfOnePixel / 3.5);
});

test('an MPEG-1 file keeps every frame and its number where FFmpeg gives a time to the wrong one', async () => {
  const times = await loadFrameTimes(await record('slips.mpg', { seconds: 120, picture: { width: 352, height: 288 } }));
  expect([...times].map((time) => Math.round((time - times[0]) / 1000))).toEqual(
    Array.from({ length: 3000 }, (_, frame) => frame * 40),
  );
});

test.each(['late.mp4', 'late.mpg', 'late.avi'])('%s gives the same frames from a later time', async (name) => {
  const picture = openPicture(await record(name));
  const timesFrom = (from) => Array.fromAsync(picture.frames(from), ({ begin }) => begin);
  const [all, later] = [await timesFrom(0), await timesFrom(3_000_000)];
  expect(later[0]).toBeGreaterThan(0);
  expect(later[0]).toBeLessThanOrEqual(3_000_000);
  expect(later).toEqual(all.slice(-later.length));
});
