import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChanges, NO_CONTENTS } from '../../../annotation/contents.ts';
import { changed } from '../../../annotation/edit.ts';
import { split } from '../../../annotation/segment-edits.ts';
import { holds, totalLength } from '../../../annotation/time.ts';
import { edl } from '../../../formats/edl.ts';
import { curveOf } from '../curves.ts';
import { chooseSummary } from './choose.ts';
import { cutPointsOf, snapped } from './cut-points.ts';
import { phrasesOf } from './phrases.ts';
import { retime } from './retime.ts';
import { overlapAdd, splicesOf } from './splices.ts';
import { keptSpans, pinnedIn, replaceSummary } from './summary-track.ts';

const seconds = (begin, end, label?) => ({
  begin: Math.round(begin * 1e6),
  end: Math.round(end * 1e6),
  ...(label !== undefined && { label }),
});
const points = cutPointsOf(
  Float64Array.from({ length: 3000 }, (_, n) => n * 40_000),
  120e6,
);
const curveWith = (level) => curveOf(Array.from({ length: 3000 }, (_, step) => level(step / 25)));

test('a summary has the length that was asked, no scraps, and only whole sentences', () => {
  const levels = fc.array(fc.nat(10), { minLength: 60, maxLength: 60 });
  const talk = fc.array(fc.tuple(fc.nat(30), fc.integer({ min: 1, max: 12 })), { maxLength: 25, size: 'max' });
  fc.assert(
    fc.property(levels, talk, fc.constantFrom(0.1, 0.2, 0.3, 0.5, 0.9, 1), (heights, turns, ratio) => {
      let time = 0;
      const words = turns.flatMap(([pause, count]) => {
        time += pause * 0.04;
        return Array.from({ length: count }, (_, n) => seconds(time, (time += 0.28), n === count - 1 ? 'end.' : 'so'));
      });
      const curve = curveWith((at) => heights[Math.floor(at / 2)] / 10);
      const { pieces, cuts } = chooseSummary(curve, points, { length: ratio * 120e6, words });
      expect(Math.abs(totalLength(pieces) / (ratio * 120e6) - 1)).toBeLessThan(0.021);
      const edges = pieces.flatMap(({ begin, end }) => [begin, end]);
      edges.slice(1).forEach((edge, n) => expect(edge - edges[n]).toBeGreaterThanOrEqual(n % 2 ? 400_000 : 800_000));
      expect(cuts).toBeNull();
      expect(phrasesOf(words).filter(({ begin, end }) => edges.some((edge) => edge > begin && edge < end))).toEqual([]);
    }),
    { numRuns: 40 },
  );
});

test('an event far shorter than the median filter is kept before a long, mild stretch', () => {
  const curve = curveWith((at) => (at >= 100 && at < 100.3 ? 0.9 : at < 40 ? 0.4 : 0.1));
  const { pieces } = chooseSummary(curve, points, { length: 12e6, words: [] });
  expect(pieces.some((piece) => piece.begin <= 100e6 && piece.end >= 100.3e6)).toBe(true);
});

test('with nothing to choose between, the pieces are spread over the recording', () => {
  const { pieces } = chooseSummary(
    curveWith(() => 0),
    points,
    { length: 24e6, words: [] },
  );
  expect(pieces.map(({ begin }) => Math.floor(begin / 10e6))).toEqual([...Array(12).keys()]);
});

test('only where nothing else makes the length is a sentence cut, and then a word', () => {
  const talk = (each) =>
    Array.from({ length: 120 / each }, (_, n) =>
      seconds(n * each, (n + 1) * each, ((n + 1) * each) % 4 ? 'so' : 'end.'),
    );
  const cutsFor = (length) =>
    chooseSummary(
      curveWith(() => 0),
      points,
      { length, words: talk(1) },
    ).cuts;
  expect([8e6, 6e6, 2.52e6].map(cutsFor)).toEqual([null, 'a sentence', 'a word']);
});

test('a long sentence is broken at its comma', () => {
  const words = Array.from({ length: 8 }, (_, n) => seconds(n, n + 1, n === 2 ? 'so,' : 'so'));
  expect(phrasesOf(words)).toEqual([seconds(0, 3), seconds(3, 8)]);
});

test('a new summary is built around what a person changed, and replaces the rest', () => {
  const first = applyChanges(NO_CONTENTS, replaceSummary(NO_CONTENTS, 'show', [seconds(0, 10), seconds(50, 52)]));
  const [{ segments }] = first.timelines.values();
  const edited = applyChanges(first, [changed('segments', segments[1], { end: 54.01e6, checked: true })]);
  const pinned = pinnedIn(edited);
  const { pieces } = chooseSummary(
    curveWith((at) => Number(at > 100)),
    points,
    { length: 12e6, words: [], pinned },
  );
  const second = applyChanges(edited, replaceSummary(edited, 'show', pieces));
  expect(pinnedIn(second)).toEqual(pinned);
  expect(totalLength(keptSpans(second))).toBe(12.01e6);
  expect(keptSpans(second).some((piece) => holds(piece, 5e6))).toBe(false);
});

test('a new summary keeps the halves of a split piece, and leaves a locked track alone', () => {
  const first = applyChanges(NO_CONTENTS, replaceSummary(NO_CONTENTS, 'show', [seconds(0, 10), seconds(50, 52)]));
  const [{ segments }] = first.timelines.values();
  const edited = applyChanges(first, split(segments[0], 4e6));
  expect(pinnedIn(edited).map(({ end }) => end)).toEqual([4e6, 10e6]);
  const locked = applyChanges(first, [changed('tracks', first.tracks[0], { locked: true })]);
  expect(() => replaceSummary(locked, 'show', [seconds(20, 30)])).toThrow('is locked');
});

test('cuts fall on frames, and a frame that is held for long can be cut too', () => {
  const uneven = cutPointsOf(Float64Array.of(0, 30_000, 70_000, 230_000), 260_000);
  expect([...uneven]).toEqual([0, 30, 70, 110, 150, 190, 230, 260].map((time) => time * 1000));
  expect(snapped([seconds(0.02, 0.08), seconds(0.075, 0.1), seconds(0.2, 0.201), seconds(0.24, 9)], uneven)).toEqual([
    seconds(0.03, 0.11),
    seconds(0.23, 0.26),
  ]);
});

test('overlap-add fades linearly about each cut, and is as long as its pieces in chunks of any size', () => {
  const splices = splicesOf([seconds(0, 1), seconds(3, 4), seconds(5, 5.1), seconds(9.5, 10.5)]);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 2000 }), (size) => {
      // The left channel tells the time, the right is constant, and the sound ends at 10 s.
      function* read(first) {
        for (let from = first; from < 10_000; from += size)
          yield new Float32Array(2 * Math.min(size, 10_000 - from)).map((_, n) => (n % 2 ? 1 : from + n / 2));
      }
      const samples = Array.from(overlapAdd(splices, { sampleRate: 1000, channels: 2 }, read), (chunk) => [
        ...chunk,
      ]).flat();
      expect(samples).toHaveLength(2 * 3100);
      expect([500, 1500, 2500, 3000].map((at) => samples[2 * at])).toEqual([500, 3500, 9900, 0]);
      for (const at of [850, 1000, 1100])
        expect(Math.abs(samples[2 * at] - (at + (2000 * (at - 800)) / 400))).toBeLessThan(8);
      expect(samples.slice(0, 5200).every((value, n) => n % 2 === 0 || Math.abs(value - 1) < 1e-6)).toBe(true);
    }),
    { numRuns: 20 },
  );
});

test('subtitles move with their pieces, and keep only the words that are heard', () => {
  const cue = (begin, end, text) => ({ ...seconds(begin, end), text, voice: '' });
  const cues = [
    cue(1, 3, 'Left out'),
    cue(10, 12, 'Hello\nthere'),
    cue(19, 23, 'one two three four'),
    cue(24, 25, '[bang]'),
  ];
  const words = [
    [1, 'Left'],
    [2, 'out'],
    [10, 'Hello'],
    [11, 'there'],
    [19, 'one'],
    [20, 'two'],
    [21, 'three'],
    [22, 'four'],
  ];
  const placed = words.map(([at, label]) => seconds(at, at + 1, label));
  expect(retime(cues, placed, splicesOf([seconds(9.5, 12.5), seconds(20, 21), seconds(22, 26)]))).toEqual([
    cue(0.5, 2.5, 'Hello\nthere'),
    cue(3, 5, '… two … four'),
    cue(6, 7, '[bang]'),
  ]);
});

test('an EDL counts frames at the rate of the recording, and records its events end to end', () => {
  const media = { path: '/films/show.mp4', info: { picture: { frameRate: 30_000 / 1001 }, sounds: [{}] } };
  const segments = [seconds(1.001, 2.5025, ''), seconds(2, 2.2, ''), seconds(3603.6, 3604.601, '')];
  expect(edl.write([{ id: 'show', media, tracks: [{ name: 'summary', segments }] }]).text.split('\n')).toEqual([
    'TITLE: show summary',
    'FCM: NON-DROP FRAME',
    '',
    '001  AX       B     C        00:00:01:00 00:00:02:15 00:00:00:00 00:00:01:15',
    '* FROM CLIP NAME: show.mp4',
    '',
    '002  AX       B     C        01:00:00:00 01:00:01:00 00:00:01:15 00:00:02:15',
    '* FROM CLIP NAME: show.mp4',
    '',
  ]);
});
