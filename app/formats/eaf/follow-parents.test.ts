import { expect, test } from 'vitest';
import { applyChanges, NO_CONTENTS, timelineOf } from '../../annotation/contents.ts';
import { changed } from '../../annotation/edit.ts';
import { reshape, split } from '../../annotation/segment-edits.ts';
import { Import } from '../to-changes.ts';
import { breaches, DIALOGUE, tracksOf } from './eaf.fixture.ts';
import { eaf } from './eaf.ts';
import { followParents } from './follow-parents.ts';

function dialogue() {
  const plan = new Import('talk.eaf');
  plan.add({ id: 'talk', tracks: tracksOf(DIALOGUE) }, NO_CONTENTS);
  return applyChanges(NO_CONTENTS, plan.changes);
}
const trackIn = (now, name) => now.tracks.find((track) => track.name === name);
const segmentsIn = (now, name) => timelineOf(now, trackIn(now, name).id).segments;
const seconds = (now, name) => segmentsIn(now, name).map(({ begin, end }) => `${begin / 1e6}-${end / 1e6}`);

function reshaped(now, index, begin, end) {
  const changes = reshape(segmentsIn(now, 'speech')[index], { begin: begin * 1e6, end: end * 1e6 });
  return applyChanges(now, [...changes, ...followParents(now, changes)]);
}

test('all descendants move with a parent, and the export has nothing to fit', () => {
  const now = reshaped(reshaped(dialogue(), 1, 30, 33), 0, 20, 22);
  expect(seconds(now, 'words')).toEqual(['20-21', '21-22', '30-31', '31-33']);
  expect(seconds(now, 'gloss')).toEqual(['20-20.5', '20.5-21']);
  expect(seconds(now, 'nods')).toEqual(['30.5-32']);
  const tracks = now.tracks.map((track) => ({ ...track, segments: segmentsIn(now, track.name) }));
  const { text, notes } = eaf.write([{ id: 'talk', tracks }], '/talk.eaf');
  expect([notes, breaches(text)]).toEqual([[], []]);
});

test('resizing takes along the part at that edge and what has no times of its own', () => {
  const now = reshaped(reshaped(dialogue(), 0, 10, 13), 1, 15, 19);
  expect(seconds(now, 'words')).toEqual(['10-12', '12-13', '15-16', '16-19']);
  expect(seconds(now, 'French')).toEqual(['10-13']);
  expect(seconds(now, 'gloss')).toEqual(['10-11', '11-12']);
  expect(seconds(now, 'nods')).toEqual(['15.5-17']);
});

test("a parent that passes over another does not pick up the other's children", () => {
  const now = reshaped(reshaped(dialogue(), 0, 15, 17), 0, 11, 13);
  expect(seconds(now, 'words')).toEqual(seconds(dialogue(), 'words'));
  expect(seconds(now, 'nods')).toEqual(['15.5-17']);
});

test('a split moves nothing, and neither does a locked track move', () => {
  const now = dialogue();
  expect(followParents(now, split(segmentsIn(now, 'speech')[0], 12.5e6))).toEqual([]);
  const locked = applyChanges(now, [changed('tracks', trackIn(now, 'French'), { locked: true })]);
  expect(seconds(reshaped(locked, 0, 20, 22), 'French')).toEqual(['11-13']);
});
