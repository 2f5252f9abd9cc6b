import { writeFileSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { encodeJpeg } from './jpeg.ts';
import { colourAt, image, scratch } from './marks.fixture.ts';
import { openPicture } from './picture.ts';
import { preparePlayback } from './playback.ts';
import { probeMedia } from './probe.ts';

const { at } = scratch();
const [WIDTH, HEIGHT] = [64, 32];
/** Black, with a red top left quarter. */
const photo = image(WIDTH, HEIGHT);
for (let pixel = 0; pixel < (WIDTH * HEIGHT) / 2; pixel++) if (pixel % WIDTH < WIDTH / 2) photo.data[3 * pixel] = 255;
const jpeg = encodeJpeg(photo);

const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const word = (value) => hex(value.toString(16).padStart(8, '0'));

function png(...more) {
  const rows = Array.from({ length: HEIGHT }, (_, y) => [
    0,
    ...photo.data.subarray(y * WIDTH * 3, (y + 1) * WIDTH * 3),
  ]);
  const header = Buffer.concat([word(WIDTH), word(HEIGHT), hex('08 02 000000')]);
  const chunks = [['IHDR', header], ...more, ['IDAT', deflateSync(Buffer.from(rows.flat()))], ['IEND', hex('')]];
  const framed = chunks.flatMap(([name, data]) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return [word(data.length), body, word(crc32(body))];
  });
  return Buffer.concat([hex('89504e470d0a1a0a'), ...framed]);
}

const bigEndian = (orientation) => hex(`4d4d002a 00000008 0001 0112 0003 00000001 000${orientation} 0000 00000000`);
const littleEndian = (orientation) => hex(`49492a00 08000000 0100 1201 0300 01000000 0${orientation}00 0000 00000000`);
const tagged = (exif) => Buffer.concat([hex('ffd8 ffe1 0022 457869660000'), exif, jpeg.subarray(2)]);

async function read(name, bytes) {
  writeFileSync(at(name), bytes);
  const media = await probeMedia(at(name));
  const seen = [];
  for await (const frame of openPicture(media, { warn: (sentence) => seen.push(sentence) }).frames()) {
    const drawn = image(16, 16);
    frame.draw(drawn);
    const corners = { 'top left': [1, 1], 'top right': [3, 1], 'bottom left': [1, 3], 'bottom right': [3, 3] };
    const red = Object.entries(corners).filter(([, [x, y]]) => colourAt(drawn, x / 4, y / 4) === 'red');
    seen.push([frame.begin, frame.end, ...red.map(([corner]) => corner)]);
  }
  return { duration: media.duration, width: media.picture.width, seen };
}

const shown = (width, corner) => ({ duration: 1e6, width, seen: [[0, 1e6, corner]] });

test.each([
  ['plain.jpg', jpeg],
  ['plain.png', png()],
  ['misnamed.jpg', png()],
  ['bare', jpeg],
  ['with preview.jpg', Buffer.concat([jpeg, encodeJpeg(image(16, 16))])],
])('%s is one frame of a second', async (name, bytes) => {
  expect(await read(name, bytes)).toEqual(shown(WIDTH, 'top left'));
});

test.each([
  [1, WIDTH, 'top left'],
  [2, WIDTH, 'top right'],
  [3, WIDTH, 'bottom right'],
  [4, WIDTH, 'bottom left'],
  [5, HEIGHT, 'top left'],
  [6, HEIGHT, 'top right'],
  [7, HEIGHT, 'bottom right'],
  [8, HEIGHT, 'bottom left'],
])('a photograph of orientation %i is read as it is displayed', async (orientation, width, corner) => {
  expect(await read('big.jpg', tagged(bigEndian(orientation)))).toEqual(shown(width, corner));
  expect(await read('little.jpg', tagged(littleEndian(orientation)))).toEqual(shown(width, corner));
  expect(await read('turned.png', png(['eXIf', bigEndian(orientation)]))).toEqual(shown(width, corner));
});

test('a bare stream of images is not taken for its first', async () => {
  await expect(read('frames', Buffer.concat(Array(25).fill(png())))).rejects.toThrow('is a series of images');
});

test('the player gets a video of the same second', async () => {
  writeFileSync(at('played.png'), png());
  const { path } = await preparePlayback(await probeMedia(at('played.png')), 0);
  expect(await probeMedia(path)).toMatchObject({ duration: 1e6, picture: { codec: 'h264', width: WIDTH } });
});
