import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { span } from '#app/annotation/time.ts';
import { Failure } from '#app/failure.ts';
import { image, listen, scratch, watch } from './marks.fixture.ts';
import { probeMedia } from './probe.ts';
import { Reader } from './reader.ts';
import { shownFrames } from './shown-frames.ts';
import { writeVideo } from './write-video.ts';

const { at } = scratch();
const shape = { sources: [], width: 65, height: 47, frameRate: 25, pixels: 'rgb' } as const;
const begins = [0, 40, 80, 200, 240, 500, 540, 700, 1000].map((time) => time * 1000);

function* flashing() {
  const picture = image(shape.width, shape.height);
  for (const [index, begin] of begins.slice(0, -1).entries()) {
    picture.data.fill(begin === 500_000 ? 255 : 0);
    yield { ...span(begin, begins[index + 1]), image: picture };
  }
}

test.each(['mp4', 'mov', 'mkv'])(
  'frames of uneven length keep their times, in step with the sound (%s)',
  async (kind) => {
    const samples = new Float32Array(48_000).map((_, n) => (n >= 24_000 && n < 30_000 ? Math.sin(n / 8) / 2 : 0));
    const path = at(`uneven.${kind}`);
    await writeVideo({
      ...shape,
      path,
      frames: flashing(),
      sound: { sampleRate: 48_000, channels: 1, chunks: [samples] },
    });
    const media = await probeMedia(path);
    const [{ times, flashes }, { beeps }] = [await watch(media), await listen(media)];
    expect(times.map((time) => time - times[0])).toEqual(begins.slice(0, -1));
    expect(beeps[0]).toBeCloseTo(flashes[0], 2);
  },
);

test('grey comes back exactly', async () => {
  const data = new Uint8Array(shape.width * shape.height).map((_, index) => index * 7);
  const frames = [{ ...span(0, 40_000), image: { ...shape, data } }];
  await writeVideo({ ...shape, path: at('grey.mkv'), pixels: 'grey', frames });
  using reader = new Reader(await probeMedia(at('grey.mkv')));
  const read = shownFrames(reader).map(({ pixels }) => Uint8Array.from(pixels.toBuffer()));
  expect([...read]).toEqual([data]);
});

test('giving up leaves the earlier file, and a source is never replaced', async () => {
  const path = at('earlier.mp4');
  writeFileSync(path, 'earlier');
  function* frames() {
    yield* flashing();
    throw new Failure('Stopped.');
  }
  await expect(writeVideo({ ...shape, path, frames: frames() })).rejects.toThrow('Stopped.');
  await expect(writeVideo({ ...shape, path, sources: [path], frames: [] })).rejects.toThrow('never overwritten');
  await expect(writeVideo({ ...shape, path: at('a.gif'), frames: [] })).rejects.toThrow('must end in .mp4');
  expect(readFileSync(path, 'utf8')).toBe('earlier');
  expect(readdirSync(at('.')).filter((name) => name.endsWith('.part'))).toEqual([]);
});
