import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inOrder, Timeline } from '#app/annotation/timeline.ts';
import { lister } from './listing.ts';

const step = fc.record({
  track: fc.nat(2),
  remove: fc.nat(30),
  add: fc.array(fc.record({ begin: fc.nat(20), checked: fc.boolean() }), { maxLength: 20 }),
  shown: fc.shuffledSubarray([0, 1, 2]),
});

test('the patched list holds the wanted segments of the tracks shown, by time', () => {
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      const list = lister(({ checked }) => checked);
      const timelines = [Timeline.EMPTY, Timeline.EMPTY, Timeline.EMPTY];
      let id = 0;
      for (const { track, remove, add, shown } of steps) {
        const added = add.map((each) => ({ ...each, end: each.begin + 2, id: id++ }));
        timelines[track] = timelines[track].with(timelines[track].segments.slice(remove, remove + 1), added);
        const sources = shown.map((index) => timelines[index]);
        const wanted = sources.flatMap(({ segments }) => segments).filter(({ checked }) => checked);
        expect(list(sources)).toEqual(wanted.sort(inOrder));
      }
    }),
  );
});
