import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contentsOf } from '#app/annotation/contents.ts';
import { snap } from './snap.ts';
import { followPlayhead, holdView, reveal, timeAt, useView, zoomAbout } from './view.ts';

const middle = { begin: 7000e6, scale: 1e4, width: 1000, length: 14_400e6 };

test('zooming keeps the time under the pointer', () => {
  fc.assert(
    fc.property(
      fc.nat(1000),
      fc.array(fc.double({ min: 0.6, max: 5, noNaN: true }), { maxLength: 10 }),
      (x, factors) => {
        useView.setState(middle);
        for (const factor of factors) zoomAbout(x, factor);
        expect(timeAt(useView.getState(), x)).toBe(timeAt(middle, x));
      },
    ),
  );
});

test('the view turns the page for the playhead, but not under a hand or after the user has panned away', () => {
  useView.setState(middle);
  followPlayhead(100e6, 100.1e6);
  reveal({ begin: 7001e6, end: 7002e6 });
  holdView(true);
  followPlayhead(7009.99e6, 7010.01e6);
  holdView(false);
  expect(useView.getState()).toEqual(middle);
  followPlayhead(7009.99e6, 7010.01e6);
  expect(useView.getState()).toMatchObject({ begin: 7009.21e6, scale: 1e4 });
});

test('a boundary snaps to a cut, else to a sound, else to a frame', () => {
  const shots = {
    tracks: [{ id: 1, role: 'shots', hidden: true }],
    segments: [{ id: 5, trackId: 1, begin: 0, end: 2e6 }],
  };
  const values = Int16Array.from({ length: 500 }, (_, step) => (step >= 301 ? 9000 : 0));
  const frames = Float64Array.from({ length: 125 }, (_, frame) => frame * 40_000);
  const around = { contents: contentsOf(shots), frames, peaks: { step: 10_000, values }, playhead: 0, scale: 10_000 };
  const rest = (role, time, moving = []) => snap(around, role, time, new Set(moving)).time;
  expect([rest('voices', 2_045_000), rest('voices', 2_045_000, [5])]).toEqual([2e6, 2_040_000]);
  expect([rest('voices', 3_045_000), rest('faces', 3_045_000)]).toEqual([3_010_000, 3_040_000]);
});
