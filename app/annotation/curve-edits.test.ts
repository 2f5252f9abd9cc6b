import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChanges, NO_CONTENTS, piecesOf } from './contents.ts';
import { drawCurve, fillCurve } from './curve-edits.ts';
import { ratedSpans } from './curve.ts';
import { added, invert } from './edit.ts';
import { drawnOn } from './ratings.ts';
import { Stroke } from './stroke.ts';
import { copyTrack, removeTrack, respectLocks } from './track-edits.ts';

const track = { id: 1, name: 'valence', position: 0, curve: { step: 100, values: [], range: [-1, 1] } };
const empty = applyChanges(NO_CONTENTS, [added('tracks', track)]);
const drawn = (contents, patch) => applyChanges(contents, drawCurve(contents, track, patch));
const valuesOf = (contents, own = track) =>
  Array.from(drawnOn(contents, own).samples, (value) => (Number.isNaN(value) ? null : value));

test('drawing agrees with writing into one long list, and each step can be undone', () => {
  const value = fc.option(fc.integer({ min: -100, max: 100 }).map((hundredths) => hundredths / 100));
  const patches = fc.array(fc.record({ first: fc.nat(200), values: fc.array(value, { maxLength: 120, size: 'max' }) }));
  fc.assert(
    fc.property(patches, (all) => {
      const list = Array(400).fill(null);
      let contents = empty;
      for (const patch of all) {
        const changes = drawCurve(contents, track, patch);
        const after = applyChanges(contents, changes);
        list.splice(patch.first, patch.values.length, ...patch.values);
        expect(valuesOf(after)).toEqual(list.slice(0, list.findLastIndex((each) => each !== null) + 1));
        expect(applyChanges(after, invert({ changes }).changes)).toEqual(contents);
        contents = after;
      }
    }),
  );
});

test('an edit of a ten-hour curve touches only the pieces under it', () => {
  const long = drawn(empty, { first: 0, values: Array(360_000).fill(0.5) });
  expect(drawCurve(long, track, { first: 180_048, values: [0, 0, 0, 0, 0] })).toHaveLength(2);
  expect(drawCurve(long, track, { first: 180_048, values: [0.5] })).toEqual([]);
});

test('values stay on the scale, and what is rubbed out is unrated and takes no room', () => {
  const contents = drawn(empty, { first: 48, values: [-7, 0, 0.123456789, 7] });
  expect(valuesOf(contents).slice(47)).toEqual([null, -1, 0, 0.1235, 1]);
  const erased = applyChanges(contents, fillCurve(contents, track, { begin: 4850, end: 9000 }, null));
  expect(ratedSpans(drawnOn(erased, track).samples, 100)).toEqual([{ begin: 4800, end: 4900 }]);
  expect(piecesOf(erased, track.id).size).toBe(1);
});

test('a curve is copied, removed and locked with its pieces', () => {
  const contents = drawn(empty, { first: 1, values: [0.5] });
  const copied = applyChanges(contents, copyTrack(contents, track, { name: 'copy' }));
  expect(valuesOf(copied, copied.tracks[1])).toEqual([null, 0.5]);
  expect(applyChanges(contents, removeTrack(contents, track))).toEqual(NO_CONTENTS);
  const locked = { ...contents, tracks: [{ ...track, locked: true }] };
  expect(() => respectLocks(locked, drawCurve(locked, track, { first: 0, values: [1] }))).toThrow('locked');
});

test('a stroke fills the steps that it passes, and the later part wins where it doubles back', () => {
  const stroke = new Stroke(100, 50, 0);
  stroke.lineTo(450, 4);
  expect(stroke.patch()).toEqual({ first: 1, values: [0.5, 1.5, 2.5, 3.5] });
  stroke.lineTo(250, 4);
  expect(stroke.patch()).toEqual({ first: 1, values: [0.5, 1.5, 4, 4] });
  stroke.forget();
  expect(stroke.patch().values).toEqual([]);
  stroke.lineTo(310, 4);
  expect(stroke.patch()).toEqual({ first: 3, values: [4] });
});
