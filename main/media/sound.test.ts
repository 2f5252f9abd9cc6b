import fc from 'fast-check';
import { expect, test } from 'vitest';
import { span } from '#app/annotation/time.ts';
import { readExcerpt } from './excerpt.ts';
import { listen, scratch } from './marks.fixture.ts';
import { loadPeaks } from './peaks.ts';
import type { SoundRecipe } from './recordings.fixture.ts';

const { record } = scratch();
const sweep = (time: number) => Math.sin(2 * Math.PI * (200 + 60 * time) * time) / 2;
const worstDifference = (first: Float32Array, second: ArrayLike<number>) =>
  first.reduce((worst, sample, index) => Math.max(worst, Math.abs(sample - (second[index] ?? 0))), 0);

test('sample n lies at n / 16000 seconds, at the level of the channels', async () => {
  const media = await record('sweep.wav', { sounds: [{ sampleRate: 44_100, channels: 2, sample: sweep }] });
  const { samples } = await listen(media);
  expect(samples).toHaveLength(64_000);
  const expected = samples.map((_, index) => sweep(index / 16_000));
  expect(worstDifference(samples.subarray(50, -50), expected.subarray(50))).toBeLessThan(0.002);
});

test('the chosen stream is heard, and one that is not there is named', async () => {
  const media = await record('two.mkv', { sounds: [{ sample: () => 0 }, {}] });
  expect((await listen(media)).beeps).toHaveLength(0);
  expect((await listen(media, { stream: 1 })).beeps).toHaveLength(2);
  await expect(listen(media, { stream: 2 })).rejects.toThrow('two.mkv has no sound stream 3.');
});

test('floating-point samples are held between -1 and 1', async () => {
  const sample = (time: number) => (time < 1 ? 30 : time < 2 ? NaN : -30);
  const { samples } = await listen(await record('wild.wav', { sounds: [{ codec: 'pcm_f32le', sample }] }));
  expect([samples[8000], samples[24_000], samples[40_000]]).toEqual([1, 0, -1]);
});

test('a recording of many channels is heard', async () => {
  const media = await record('array.wav', { sounds: [{ channels: 12 }] });
  expect((await listen(media)).beeps).toHaveLength(2);
});

test.each<[string, SoundRecipe]>([
  ['sweep.flac', {}],
  ['sweep.mp3', { options: { flags: '+qscale', global_quality: 236 } }],
  ['sweep.m4a', { options: { aac_pns: 0 } }],
  ['sweep.mka', { options: { aac_pns: 0 } }],
  [
    'sweep.ts',
    {
      codec: 'ac3',
      parts: [
        [0, 5],
        [6, 12],
      ],
    },
  ],
  ['sweep.mpg', { options: { b: 64_000 } }],
  ['sweep.ogg', {}],
  ['vorbis.webm', { codec: 'libvorbis' }],
  ['opus.webm', { sampleRate: 48_000 }],
  ['sweep.avi', { codec: 'libmp3lame' }],
])('an excerpt of %s is the same as that part of the whole', async (name, sound) => {
  const sounds = [{ sampleRate: 44_100, sample: sweep, ...sound }];
  const media = await record(name, { seconds: 12, picture: null, sounds });
  const { samples } = await listen(media);
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 0, max: 13 * 16_000 }), async (first) => {
      const request = { stream: 0, channel: null, sampleRate: 16_000, span: span(first * 62.5, (first + 900) * 62.5) };
      const excerpt = await readExcerpt(media, request);
      expect(excerpt).toHaveLength(900);
      // A shift by one sample of the source would differ by 0.014 or more.
      expect(worstDifference(excerpt, samples.subarray(first))).toBeLessThan(0.005);
    }),
    { numRuns: 25 },
  );
});

test('an excerpt takes one channel or the mix, and is silent before the start', async () => {
  const media = await record('sides.wav', { sounds: [{ channels: 2, sample: (_, channel) => [0.5, -0.25][channel] }] });
  const read = (channel: number | null) =>
    readExcerpt(media, { stream: 0, channel, sampleRate: 48_000, span: span(-21, 21) });
  expect([...(await read(0)), ...(await read(1)), ...(await read(null))]).toEqual([0, 0.5, 0, -0.25, 0, 0.125]);
  await expect(read(2)).rejects.toThrow('sides.wav has no channel 3.');
});

test('peaks are the greatest magnitude of any channel in each 10 ms', async () => {
  const sample = (time: number, channel: number) => Math.fround((sweep(time) * time * (channel ? -1 : 0.5)) / 4);
  const media = await record('peaks.wav', {
    sounds: [{ codec: 'pcm_f32le', sampleRate: 22_050, channels: 2, sample }],
  });
  const expected = new Int16Array(400);
  for (let index = 0; index < 4 * 22_050; index++) {
    const step = Math.floor((index * 100) / 22_050);
    expected[step] = Math.max(expected[step], Math.round(Math.abs(sample(index / 22_050, 1)) * 32_767));
  }
  expect(await loadPeaks(media, 0)).toEqual({ step: 10_000, values: expected });
  expect(await loadPeaks({ ...media, path: 'elsewhere' }, 0)).toEqual({ step: 10_000, values: expected });
});
