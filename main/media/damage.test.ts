import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '#app/failure.ts';
import { loadFrameTimes } from './frame-times.ts';
import { listen, scratch, watch } from './marks.fixture.ts';
import { loadPeaks } from './peaks.ts';
import { preparePlayback, prepareProxy } from './playback.ts';
import { probeMedia } from './probe.ts';
import { makeRecording } from './recordings.fixture.ts';

const { at, record } = scratch();
const sounds = [{ sample: (time: number) => Math.sin(time * 3000) / 9 }];
const bytesOf = (name: string, seconds: number) => {
  const options = name.endsWith('.mp4') ? { movflags: 'faststart' } : undefined;
  return readFileSync(makeRecording(at(name), { seconds, sounds, options }));
};

test.each(['cut.mp4', 'cut.mkv', 'cut.avi', 'cut.flac', 'cut.mp3', 'cut.wav', 'cut.ogg', 'cut.opus'])(
  '%s is read as far as it goes, and says where it stopped',
  async (name) => {
    const bytes = bytesOf(name, 20);
    writeFileSync(at(name), bytes.subarray(0, Math.floor(bytes.length * 0.6)));
    const media = await probeMedia(at(name));
    const warnings: string[] = [];
    const warn = (sentence: string) => warnings.push(sentence);
    const seconds = (await listen(media, { warn })).samples.length / 16_000;
    expect(seconds).toBeGreaterThan(8);
    const stop = String(Math.round(seconds)).padStart(2, '0');
    expect(warnings).toEqual([`${name} is cut off or damaged: its sound stops at 0:00:${stop}.`]);
    // The second time, it comes from the cache.
    for (const _ of [1, 2]) expect((await loadPeaks(media, 0)).damage).toBe(warnings[0]);
    if (!media.picture) return;
    const { times, flashes } = await watch(media, warn);
    expect(flashes).toEqual([1, 3]);
    expect(warnings[1]).toMatch(/is cut off or damaged: its picture stops at 0:00:\d\d\.$/);
    expect([...(await loadFrameTimes(media))]).toEqual(times);
  },
);

test('a transport stream that ends within a packet is cut off', async () => {
  writeFileSync(at('cut.ts'), bytesOf('cut.ts', 4).subarray(0, -100));
  const warnings: string[] = [];
  await listen(await probeMedia(at('cut.ts')), { warn: (sentence) => warnings.push(sentence) });
  expect(warnings).toEqual(['cut.ts is cut off or damaged: its sound stops at 0:00:04.']);
});

test('an MP4 that was cut off before its index is refused for that reason', async () => {
  writeFileSync(at('cut.mov'), bytesOf('cut.mov', 4).subarray(0, 9000));
  await expect(probeMedia(at('cut.mov'))).rejects.toThrow('cut.mov is cut off or was never finished: its index');
});

test('what follows a damaged stretch keeps its time, in the proxy too', async () => {
  const bytes = readFileSync(makeRecording(at('hole.ts'), { seconds: 12, marks: [1, 11] }));
  writeFileSync(at('hole.ts'), bytes.fill(0, Math.floor(bytes.length * 0.4), Math.floor(bytes.length * 0.47)));
  const media = await probeMedia(at('hole.ts'));
  const warnings: string[] = [];
  const { flashes } = await watch(media, (sentence) => warnings.push(sentence));
  expect(warnings).toEqual([expect.stringMatching(/^hole.ts is damaged at 0:00:0[4-6]: .* as far as 0:00:12\.$/)]);
  expect(flashes[1] - flashes[0]).toBeCloseTo(10, 3);
  expect((await listen(media)).beeps[1]).toBeCloseTo(flashes[1], 3);
  const proxy = await prepareProxy(media, 0);
  expect((await watch(await probeMedia(proxy.path))).flashes).toEqual(flashes);
  expect(await preparePlayback(media, 0)).toEqual(proxy);
});

test.each(['short.mp4', 'short.mkv'])('sound that ends before the picture of %s is no damage', async (name) => {
  const warnings: string[] = [];
  await listen(await record(name, { sounds: [{ parts: [[0, 1]] }] }), { warn: (sentence) => warnings.push(sentence) });
  expect(warnings).toEqual([]);
});

test('a WAV that states no length, and Matroska that is longer than its sound and picture, are whole', async () => {
  const [wav, mkv] = [bytesOf('piped.wav', 4), bytesOf('subtitled.mkv', 4)];
  for (const place of [4, wav.indexOf('data') + 4]) wav.writeUInt32LE(2 ** 32 - 1, place);
  mkv.writeDoubleBE(9000, mkv.indexOf(Buffer.of(0x44, 0x89, 0x88)) + 3);
  for (const [name, bytes, seconds] of [
    ['piped.wav', wav, 4],
    ['subtitled.mkv', mkv, 9],
  ] as const) {
    writeFileSync(at(name), bytes);
    const media = await probeMedia(at(name));
    expect(media.duration / 1e6).toBeCloseTo(seconds, 1);
    expect((await loadPeaks(media, 0)).damage).toBeUndefined();
  }
});

test('media removed after probing is named', async () => {
  const media = await record('removed.mp4');
  await preparePlayback(media, 0);
  rmSync(media.path);
  await expect(watch(media)).rejects.toThrow('removed.mp4 does not exist.');
  await expect(preparePlayback(media, 0)).rejects.toThrow('removed.mp4 does not exist.');
});

test('another file in the place of a recording is refused, and the same one with new tags is not', async () => {
  const media = await record('replaced.mp4');
  appendFileSync(media.path, '\0\0\0\x08free');
  expect((await preparePlayback(media, 0)).kind).toBe('original');
  makeRecording(media.path, { seconds: 2 });
  for (const ask of [preparePlayback, prepareProxy, loadPeaks]) {
    await expect(ask(media, 0)).rejects.toThrow('replaced.mp4 is no longer the file that was added');
  }
});

test.each(['worn.mp4', 'worn.mkv', 'worn.mpg', 'worn.ts', 'worn.avi'])(
  '%s with bytes changed gives frames in order, or a Failure',
  async (name) => {
    const whole = bytesOf(name, 2);
    const change = fc.tuple(fc.noBias(fc.nat(whole.length - 1)), fc.nat(255));
    await fc.assert(
      fc.asyncProperty(fc.array(change, { minLength: 10, maxLength: 60 }), async (changes) => {
        const bytes = Buffer.from(whole);
        for (const [place, value] of changes) bytes[place] = value;
        writeFileSync(at(name), bytes);
        try {
          const media = await probeMedia(at(name));
          const { times } = await watch(media);
          expect(times).toEqual([...new Set(times)].sort((first, second) => first - second));
          if (media.duration < 60e6) await preparePlayback(media, 0);
        } catch (error) {
          expect(error).toBeInstanceOf(Failure);
          expect(String(error)).not.toContain('could not be written');
        }
      }),
      { numRuns: 8, endOnFailure: true },
    );
  },
);
