import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { span } from '#app/annotation/time.ts';
import { Container } from '../media/container.ts';
import { MICROSECOND, newPacket } from '../media/ffmpeg.ts';
import { colourAt, image, listen, scratch, watch } from '../media/marks.fixture.ts';
import { openPicture } from '../media/picture.ts';
import { probeMedia } from '../media/probe.ts';
import { Writer } from '../media/writer.ts';
import { findTranscript, readTranscript } from './find-transcript.ts';
import { saliencyMaps } from './saliency-maps.ts';
import { writeSummary } from './write-summary.ts';

const { at, record } = scratch();
const marks = [1, 4, 7];
const pieces = [span(0.5e6, 1.7e6), span(3.4e6, 4.7e6), span(6.3e6, 7.8e6)];
const SRT = '1\n00:00:04,000 --> 00:00:04,500\n<i>Hello</i>, Walter\n\n';

async function summaryOf(media, name, more = {}, signal = new AbortController().signal) {
  const request = { media, path: at(name), stream: 0, pieces, words: [], transcript: null, precious: [], ...more };
  await writeSummary(request, () => {}, signal);
  return probeMedia(at(name));
}

test.each([
  ['ntsc.mp4', { picture: { rate: [30_000, 1001] }, sounds: [{ sampleRate: 44_100, channels: 2 }] }],
  ['old.mpg', {}],
  ['uneven.mkv', { picture: { keep: (time) => time % 3 < 1.3 } }],
])('picture and sound of %s are cut together', async (name, recipe) => {
  const summary = await summaryOf(await record(name, { seconds: 8, marks, ...recipe }), `${name}.mp4`);
  const [{ flashes }, { beeps }] = [await watch(summary), await listen(summary)];
  expect(Math.abs(summary.duration - 4e6)).toBeLessThan(50_000);
  expect([flashes.length, beeps.length]).toEqual([3, 3]);
  [0.5, 1.8, 3.2].forEach((time, n) => {
    expect(Math.abs(beeps[n] - time)).toBeLessThan(0.07);
    expect(Math.abs(beeps[n] - flashes[n])).toBeLessThan(0.034);
  });
});

test('one piece fades into the next over ten frames, and a turned picture stays turned', async () => {
  const lit = Array.from({ length: 10 }, (_, n) => 2 + n / 5);
  const media = await record('turned.mp4', { marks: lit, sounds: [], picture: { rotation: 90 } });
  const summary = await summaryOf(media, 'fade.mp4', { pieces: [span(0, 1e6), span(2.6e6, 3.6e6)] });
  const [glance, levels] = [image(12, 16), []];
  for await (const frame of openPicture(summary).frames()) {
    frame.draw(glance);
    levels.push(glance.data[3 * (8 * 12 + 6)] / 255);
  }
  expect([summary.picture.width, summary.sounds, colourAt(glance, 0.9, 0.1)]).toEqual([120, [], 'red']);
  expect(levels).toHaveLength(50);
  levels.forEach((level, frame) => expect(level).toBeCloseTo(Math.max(0, Math.min(1, (frame - 19.5) / 10)), 1));
});

test.each(['wav', 'flac', 'm4a', 'mp4'])('sound alone is written as %s', async (kind) => {
  const summary = await summaryOf(await record(`${kind}.wav`, { seconds: 8, marks }), `sound.${kind}`);
  expect(summary.picture).toBeNull();
  expect((await listen(summary)).beeps.map((time) => time.toFixed(2))).toEqual(['0.50', '1.80', '3.20']);
});

test('subtitles go beside the summary, and never over a file that the user did not name', async () => {
  const media = await record('talk.mp4', { seconds: 8 });
  writeFileSync(at('talk.en.srt'), SRT);
  const transcript = await findTranscript(media, () => {});
  for (const _ of ['first', 'again']) await summaryOf(media, 'short.mp4', { transcript });
  expect(readFileSync(at('short.srt'), 'utf8')).toMatch(/^1\n00:00:01,[78]\d0 --> 00:00:02,[23]\d0\nHello, Walter\n/);
  writeFileSync(at('mine.srt'), 'mine');
  await expect(summaryOf(media, 'mine.mp4', { transcript })).rejects.toThrow('mine.srt is in the way');
  await expect(summaryOf(media, 'talk.en.mp4', { transcript })).rejects.toThrow('never overwritten');
  await expect(summaryOf(media, 'talk.mp4')).rejects.toThrow('never overwritten');
  await expect(summaryOf(media, 'talk.gif')).rejects.toThrow('must end in .mp4');
  await expect(readTranscript(at('mine.srt'), () => {})).rejects.toThrow('mine.srt is not SRT');
  expect(existsSync(at('mine.mp4'))).toBe(false);
});

test.each([
  ['none.srt', ''],
  ['none.vtt', 'WEBVTT\n\n'],
])('%s, which has no cues, counts as no text', async (name, text) => {
  writeFileSync(at(name), text);
  const said = [];
  expect(await readTranscript(at(name), (sentence) => said.push(sentence))).toBeNull();
  expect(said).toEqual([`${at(name)} holds no subtitles.`]);
});

test.each(['mp4', 'wav'])('stopping leaves no %s file, and no draft', async (kind) => {
  const media = await record(`source-${kind}.mp4`, { seconds: 8 });
  await expect(summaryOf(media, `stopped.${kind}`, {}, AbortSignal.abort())).rejects.toThrow('rendering was stopped');
  expect(readdirSync(at('.')).filter((name) => /^stopped|\.part$/.test(name))).toEqual([]);
});

const ASS = `[Script Info]\nScriptType: v4.00+\n\n[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:04.00,0:00:04.50,Default,,0,0,0,,{\\i1}Hello{\\i0}, Walter\n`;

test.each([
  ['srt', SRT],
  ['ass', ASS],
])('a stream of %s subtitles is read without its styling', async (kind, text) => {
  writeFileSync(at(`lines.${kind}`), text);
  {
    using source = new Container(at(`lines.${kind}`));
    using writer = new Writer(at(`inside-${kind}.mkv`));
    using packet = newPacket();
    const [stream] = source.format.streams;
    const outlet = writer.addCopy(stream, stream.timeBase);
    writer.start();
    source.format.readFrameSync(packet);
    packet.rescaleTs(stream.timeBase, MICROSECOND);
    outlet.write(packet);
    writer.finish();
  }
  const { cues } = await findTranscript({ path: at(`inside-${kind}.mkv`) }, () => {});
  expect(cues).toMatchObject([{ begin: 4e6, end: 4.5e6, text: 'Hello, Walter' }]);
});

test("a frame's map is the same wherever the stretch that holds it begins", async () => {
  const media = await record('maps.mp4');
  const [whole, late] = [await saliencyMaps(media, span(0.5e6, 1.1e6)), await saliencyMaps(media, span(1e6, 1.1e6))];
  expect(late.times).toEqual([1e6, 1.04e6, 1.08e6]);
  expect(late.maps).toEqual(whole.maps.slice(-3));
  expect(late.maps[0]).not.toEqual(late.maps[1]);
});
