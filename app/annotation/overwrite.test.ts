import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bySecond, someTurns, turns } from '../scoring/turns.fixture.ts';
import { applyChanges, contentsOf, timelineOf } from './contents.ts';
import { newId } from './id.ts';
import { overwrite } from './overwrite.ts';

const track = { id: 1, name: 'final', role: 'voices', layout: 'lanes', position: 0 };
const stored = (each) => ({
  ...each,
  id: newId(),
  trackId: 1,
  confidence: null,
  checked: false,
  note: '',
  boxes: null,
});

function overwritten(own, begin, end, given) {
  const contents = contentsOf({ tracks: [track], labels: [], links: [], people: [], segments: own.map(stored) });
  const changes = overwrite(contents, track, { begin: begin * 1e6, end: end * 1e6 }, given.map(stored));
  return timelineOf(applyChanges(contents, changes), 1).segments;
}

test('the span takes what is given, and the rest stays', () => {
  fc.assert(
    fc.property(someTurns('A', 'B'), someTurns('A', 'B', 'C'), fc.nat(30), fc.nat(8), (own, given, begin, extra) => {
      const end = begin + 1 + extra;
      const expected = bySecond(own).toSpliced(begin, end - begin, ...bySecond(given).slice(begin, end));
      expect(bySecond(overwritten(own, begin, end, given))).toEqual(expected);
    }),
  );
});

test('a moved boundary leaves two segments, not three', () => {
  const given = turns('0-6 Ana, 6-9 Ben');
  expect(overwritten(turns('0-4 Ana, 4-9 Ben'), 4, 6, given)).toMatchObject(given);
});

test('turns that both sides hold apart stay apart', () => {
  const given = turns('0-4 Ana, 4-9 Ana');
  expect(overwritten(turns('0-4 Ben, 4-9 Ana'), 0, 4, given)).toMatchObject([
    { ...given[0], checked: true },
    { ...given[1], checked: false },
  ]);
});
