import { expect, test } from 'vitest';
import { NO_CONTENTS, timelineOf } from '../../annotation/contents.ts';
import { Draft } from '../../annotation/draft.ts';
import { added, changed } from '../../annotation/edit.ts';
import { reword } from '../../annotation/label-edits.ts';
import { createSegment, markChecked, setNote } from '../../annotation/segment-edits.ts';
import { fromSeconds, span, toSeconds, ZERO } from '../../annotation/time.ts';
import { planGroup } from './markings.ts';
import { addStroke, chooseSource, markingsOf, newSourcesTrack, takeFound } from './sources-track.ts';

const seconds = (begin: number, end: number) => span(fromSeconds(begin), fromSeconds(end));
const activity = (begin, end, label, x) => ({
  ...seconds(begin, end),
  label,
  confidence: 0.9,
  boxes: [{ time: ZERO, x, y: 0.4, width: 0.1, height: 0.1 }],
});

function searched() {
  const draft = new Draft(NO_CONTENTS).make([added('tracks', newSourcesTrack(NO_CONTENTS, 'quiz'))]);
  const track = () => draft.contents.tracks[0];
  const find = (within, ...found) => draft.make(takeFound(draft.contents, track(), within, found));
  find(seconds(0, 10), activity(1, 4, 'a', 0.2), activity(5, 9, 'b', 0.7));
  const segments = () => timelineOf(draft.contents, track().id).segments;
  const listed = () => segments().map(({ begin, end, label }) => `${toSeconds(begin)}-${toSeconds(end)} ${label}`);
  return { draft, track, find, segments, listed, markings: () => markingsOf(draft.contents, track()) };
}

test('searching again replaces what the machine found there, and leaves checked time alone', () => {
  const { draft, find, segments, listed } = searched();
  draft.make(markChecked([segments()[0]], true));
  find(seconds(0, 7), activity(0, 6, 'a', 0.5));
  expect(listed()).toEqual(['0-1 source-3', '1-4 source-1', '4-6 source-3', '7-9 source-2']);
});

test('searching again keeps a segment that was given a note', () => {
  const { draft, find, segments } = searched();
  draft.make(setNote([segments()[0]], 'the bow'));
  find(seconds(0, 10));
  expect(segments()).toMatchObject([{ ...seconds(1, 4), note: 'the bow' }]);
});

test('a chosen source stays alone in the mask under a new name, and a rename redoes no cut', () => {
  const { draft, track, markings } = searched();
  draft.make(chooseSource(draft.contents, track(), 'source-2'));
  const before = planGroup(markings(), 3);
  draft.make(reword(draft.contents, (text) => `${text} renamed`));
  expect(markings().activities.map(({ label }) => label)).toEqual(['source-2 renamed']);
  expect([planGroup(markings(), 0), planGroup(markings(), 3)]).toEqual([null, before]);
});

test('a stroke speaks for its source’s segment, and redoes only the groups of that', () => {
  const { draft, track, markings } = searched();
  const before = planGroup(markings(), 3);
  draft.make(
    addStroke(track(), { kind: 'background', time: fromSeconds(2), radius: 0.1, points: [{ x: 0.3, y: 0.4 }] }),
  );
  expect(markings().strokes).toMatchObject([{ ...seconds(1, 4), carrier: { painted: { x: 0.2 } } }]);
  expect(planGroup(markings(), 0).strokes).toHaveLength(1);
  expect(planGroup(markings(), 3)).toEqual(before);
});

test('a segment that a person adds takes its place from its label, and nonsense in the track is no paint', () => {
  const { draft, track, markings } = searched();
  draft.make(createSegment(draft.contents, track(), { ...seconds(20, 21), label: 'source-2' }));
  draft.make([changed('tracks', track(), { extra: { sources: { strokes: [{ radius: 1e9 }] } } })]);
  expect(markings()).toMatchObject({ activities: [{}, {}, { boxes: [{ x: 0.7 }, { x: 0.7 }] }], strokes: [] });
});
