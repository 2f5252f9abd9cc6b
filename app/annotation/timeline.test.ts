import fc from 'fast-check';
import { expect, test } from 'vitest';
import { frameAt, nearestFrame, stepFrames } from './frames.ts';
import { inOrder, Timeline } from './timeline.ts';

const segments = fc
  .array(fc.tuple(fc.nat(100), fc.nat(40)), { maxLength: 40, size: 'max' })
  .map((spans) => spans.map(([begin, length], id) => ({ id, begin, end: begin + length })));

test('finds what a scan of every segment finds', () => {
  fc.assert(
    fc.property(segments, fc.nat(140), fc.nat(20), (all, begin, length) => {
      const [timeline, sorted] = [Timeline.of(all), all.toSorted(inOrder)];
      expect(timeline.touching({ begin, end: begin + length })).toEqual(
        sorted.filter((each) => each.end >= begin && each.begin <= begin + length),
      );
      expect(timeline.at(begin)).toEqual(sorted.filter((each) => each.begin <= begin && begin < each.end));
    }),
  );
});

test('changing a few segments or many gives the timeline that would be built afresh', () => {
  fc.assert(
    fc.property(segments, fc.nat(40), (all, count) => {
      const moved = all.slice(0, count).map((each) => ({ ...each, begin: each.end, end: each.end + 3 }));
      expect(Timeline.of(all).with(all.slice(0, count), moved).segments).toEqual(
        Timeline.of([...moved, ...all.slice(count)]).segments,
      );
    }),
  );
});

test('frames go by their own times, however uneven', () => {
  const frames = Float64Array.of(0, 40, 50, 200);
  expect([0, 39, 40, 199, 999].map((time) => frameAt(frames, time))).toEqual([0, 0, 1, 2, 3]);
  expect([19, 21, 130, 999].map((time) => nearestFrame(frames, time))).toEqual([0, 1, 3, 3]);
  expect([stepFrames(frames, 40, 1), stepFrames(frames, 40, -1), stepFrames(frames, 45, -1)]).toEqual([50, 0, 40]);
  expect([stepFrames(frames, 0, -1), stepFrames(frames, 200, 1)]).toEqual([null, null]);
});
