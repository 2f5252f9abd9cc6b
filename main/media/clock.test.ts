import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadFrameTimes } from './frame-times.ts';
import { listen, scratch, watch } from './marks.fixture.ts';
import { preparePlayback } from './playback.ts';
import { probeMedia } from './probe.ts';
import { makeRecording, type Recipe } from './recordings.fixture.ts';

const { at, record } = scratch();
const offset = { output_ts_offset: 7.3 };
const uneven = { keep: (time: number) => time < 1.1 || time > 2.5 };
const gap = [
  {
    parts: [
      [0, 1.6],
      [2.4, 4],
    ],
  },
] as Recipe['sounds'];
const late = [{ parts: [[0.6, 4]] }] as Recipe['sounds'];

/** Where a container cannot hide the sound encoder's lead-in, the recording starts with it and both marks are later. */
const [MP2, AAC] = [481 / 48_000, 1024 / 48_000];

const CASES: [name: string, recipe: Recipe, kind: string, lead?: number][] = [
  ['plain.mp4', {}, 'original'],
  ['plain.mkv', {}, 'original'],
  ['plain.webm', {}, 'original'],
  ['mpeg-1.mpg', { options: offset }, 'proxy', MP2],
  ['broadcast.ts', { options: offset }, 'remux', AAC],
  ['interlaced.ts', { picture: { codec: 'mpeg2video', options: { flags: '+ildct+ilme' } } }, 'proxy', AAC],
  ['b-frames.avi', {}, 'proxy'],
  ['h264.avi', { picture: { codec: 'libx264' } }, 'proxy'],
  ['empty edit.mp4', { options: offset }, 'remux', AAC],
  ['trimmed.mp4', { options: { output_ts_offset: -0.4, avoid_negative_ts: 'disabled' } }, 'original', -0.4],
  ['late sound.mp4', { sounds: late }, 'original'],
  ['late sound.mkv', { sounds: late }, 'remux'],
  ['late picture.ts', { picture: { keep: (time) => time > 0.5 } }, 'remux', AAC],
  ['gap.mp4', { sounds: gap }, 'remux'],
  ['gap.ts', { sounds: gap }, 'remux', AAC],
  ['uneven.mp4', { picture: uneven }, 'remux'],
  ['uneven.mkv', { picture: uneven }, 'original'],
  ['open gop.mp4', { picture: { options: { g: 24, 'x264-params': 'open-gop=1:b-adapt=0:scenecut=0' } } }, 'proxy'],
  ['10-bit.mp4', { picture: { codec: 'libx265', pixels: 'yuv420p10le' } }, 'proxy'],
  ['surround.mkv', { sounds: [{ codec: 'ac3', channels: 6 }] }, 'remux'],
  ['mute.h264', { sounds: [] }, 'proxy'],
  ['vbr.mp3', { sounds: [{ options: { flags: '+qscale', global_quality: 236 } }] }, 'proxy'],
  ['telephone.wav', { sounds: [{ codec: 'pcm_mulaw', sampleRate: 8000 }] }, 'original'],
  ['float.wav', { sounds: [{ codec: 'pcm_f32le', sampleRate: 44_100, channels: 2 }] }, 'original'],
  ['vorbis.ogg', {}, 'proxy'],
];

function expectMarks(found: number[], marks: number[], tolerance = 0.001) {
  expect(found).toHaveLength(marks.length);
  found.forEach((time, index) => expect(Math.abs(time - marks[index])).toBeLessThan(tolerance));
}

describe.each(CASES)('%s', (name, recipe, kind, lead = 0) => {
  test(`flashes and beeps on time, and so does its ${kind}`, async () => {
    const media = await record(name, recipe);
    const playback = await preparePlayback(media, 0);
    expect(playback).toMatchObject({ kind, offset: 0 });
    expect(media.duration / 1e6).toBeCloseTo(4 + lead, 1);
    const warnings: string[] = [];
    const warn = (sentence: string) => warnings.push(sentence);
    for (const file of [media, await probeMedia(playback.path)]) {
      if (media.sounds.length > 0) expectMarks((await listen(file, { warn })).beeps, [1 + lead, 3 + lead]);
      if (!media.picture) continue;
      const { times, flashes } = await watch(file, warn);
      expectMarks(flashes, [1 + lead, 3 + lead]);
      expect(times).toEqual([...(await loadFrameTimes(media))]);
    }
    expect(warnings).toEqual([]);
  });
});

test('a remux keeps a late picture of uneven frames in its place', async () => {
  const media = await record('uneven.ts', { picture: uneven });
  const { path, kind } = await preparePlayback(media, 0);
  expect(kind).toBe('remux');
  const { times } = await watch(await probeMedia(path));
  expect(times.slice(1)).toEqual([...(await loadFrameTimes(media))].slice(1));
});

test('23.976 frames a second do not drift over an hour', async () => {
  const picture = { rate: [24_000, 1001] as [number, number], width: 16, height: 16, options: { preset: 'ultrafast' } };
  const times = await loadFrameTimes(await record('film.mp4', { seconds: 3600, picture, sounds: [] }));
  expect(times).toHaveLength(86_314);
  expect(times.every((time, frame) => Math.abs(time - (frame * 1001e6) / 24_000) <= 0.5)).toBe(true);
});

test.each(['mpg', 'ts'])('%s files of two sizes, joined end to end, play one after the other', async (extension) => {
  const parts = [{}, { picture: { width: 320, height: 180 } }].map((recipe, index) =>
    readFileSync(makeRecording(at(`part${index}.${extension}`), recipe)),
  );
  writeFileSync(at(`joined.${extension}`), Buffer.concat(parts));
  const media = await probeMedia(at(`joined.${extension}`));
  expect(media.duration / 1e6).toBeCloseTo(8, 1);
  for (const file of [media, await probeMedia((await preparePlayback(media, 0)).path)]) {
    const { times, flashes } = await watch(file);
    expectMarks(flashes, [1, 3, 5, 7], 0.04);
    expectMarks((await listen(file)).beeps, flashes, 0.02);
    expect(times).toEqual([...(await loadFrameTimes(media))]);
  }
});

test.each(['ogg', 'opus'])('chained %s streams play one after the other', async (extension) => {
  const parts = [4, 5].map((seconds) => readFileSync(makeRecording(at(`link.${extension}`), { seconds })));
  writeFileSync(at(`chain.${extension}`), Buffer.concat(parts));
  const media = await probeMedia(at(`chain.${extension}`));
  expect(media.duration / 1e6).toBeCloseTo(9, 1);
  const { path, kind } = await preparePlayback(media, 0);
  expect(kind).toBe('proxy');
  for (const file of [media, await probeMedia(path)]) expectMarks((await listen(file)).beeps, [1, 3, 5, 7], 0.04);
});
