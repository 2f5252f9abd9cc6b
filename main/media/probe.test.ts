import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Failure } from '#app/failure.ts';
import { encodeJpeg } from './jpeg.ts';
import { image, listen, scratch } from './marks.fixture.ts';
import { probeMedia } from './probe.ts';
import { makeRecording } from './recordings.fixture.ts';

const { at, record } = scratch();
const probeBytes = (name: string, bytes: string | Uint8Array) => {
  writeFileSync(at(name), bytes);
  return probeMedia(at(name));
};

test('describes the picture as displayed, and every sound', async () => {
  const sounds = [{ channels: 2 }, { sampleRate: 8000 }];
  expect(await record('both.mp4', { picture: { rotation: 90, pixelAspect: [3, 2] }, sounds })).toMatchObject({
    path: at('both.mp4'),
    container: 'mov',
    duration: 4_000_000,
    picture: { codec: 'h264', width: 120, height: 240, frameRate: 25 },
    sounds: [
      { codec: 'aac', sampleRate: 48_000, channels: 2, title: '' },
      { codec: 'aac', sampleRate: 8000, channels: 1, title: '' },
    ],
  });
});

test('cover art is not a picture', async () => {
  const sound = readFileSync(makeRecording(at('song.mp3'), { options: { id3v2_version: 0 } }));
  const art = Buffer.concat([Buffer.from('\0image/jpeg\0\x03\0'), encodeJpeg(image(32, 32))]);
  const sevenBits = (size: number) => Buffer.of(0, 0, size >> 7, size & 127);
  const frame = Buffer.concat([Buffer.from('APIC'), sevenBits(art.length), Buffer.of(0, 0), art]);
  const tag = Buffer.concat([Buffer.from('ID3\x04\0\0'), sevenBits(frame.length), frame]);
  const media = await probeBytes('cover.mp3', Buffer.concat([tag, sound]));
  expect(media.picture).toBeNull();
  expect((await listen(media)).beeps[0]).toBeCloseTo(1, 3);
});

test('a VBR MP3 without a header is measured, not guessed', async () => {
  const sample = (time: number) => (time < 10 ? 0 : Math.sin(time * time * 9999) / 2);
  const sounds = [{ sample, options: { flags: '+qscale', global_quality: 236 } }];
  const media = await record('headless.mp3', { seconds: 20, sounds, options: { write_xing: 0 } });
  expect(Math.abs(media.duration / 1e6 - 20)).toBeLessThan(0.1);
});

const ODD_NAMES = ['two words.wav', 'été 日本.wav', '#1 100%d %20.wav', '-i.wav', 'no extension'];
test.each(process.platform === 'win32' ? ODD_NAMES : [...ODD_NAMES, 'concat:a|b?.wav'])('reads %s', async (name) => {
  const plain = await record('plain.wav');
  copyFileSync(plain.path, at(name));
  expect(await probeMedia(at(name))).toEqual({ ...plain, path: at(name) });
});

test('files of one size and different content have different fingerprints', async () => {
  const [first, second] = [await record('first.wav', { marks: [1] }), await record('second.wav', { marks: [2] })];
  expect(first.fingerprint).not.toBe(second.fingerprint);
});

test('names the file and the cause when it is missing, a folder or empty', async () => {
  mkdirSync(at('folder.mp4'));
  await expect(probeMedia(at('gone.mp4'))).rejects.toEqual(new Failure('gone.mp4 does not exist.'));
  await expect(probeMedia(at('folder.mp4'))).rejects.toThrow('folder.mp4 is a folder, not a recording.');
  await expect(probeBytes('empty.mp4', '')).rejects.toThrow('empty.mp4 is empty.');
});

test.each<[string, () => string | Uint8Array]>([
  ['notes.txt', () => 'Some notes on the recording.\n'.repeat(200)],
  ['text.mp3', () => 'Not found\n'.repeat(200)],
  ['text.mpg', () => 'Not found\n'.repeat(200)],
  ['words.srt', () => '1\n00:00:01,000 --> 00:00:02,000\nHello\n\n'],
  ['words.vtt', () => 'WEBVTT\n\n00:01.000 --> 00:02.000\nHello\n'],
  ['text.jpg', () => 'Not found\n'.repeat(200)],
  ['photo.jpg', () => encodeJpeg(image(64, 64)).subarray(0, 100)],
  ['photo.pgm', () => `P5 8 8 255 ${'x'.repeat(64)}`],
  ['no index.mp4', () => readFileSync(makeRecording(at('whole.mp4'))).subarray(0, 3000)],
  ['header.wav', () => readFileSync(makeRecording(at('whole.wav'))).subarray(0, 78)],
])('refuses %s in one sentence', async (name, bytes) => {
  const error = await probeBytes(name, bytes()).catch((reason) => reason);
  expect(error).toBeInstanceOf(Failure);
  expect(error.message).toMatch(new RegExp(`^${name} [^.\n]+\\.$`));
});
