import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boxAt } from './box.ts';
import { applyChanges, contentsOf, netEffect } from './contents.ts';
import { nameFor, namePerson, replaceLabels, reword } from './label-edits.ts';
import { matcher, replacer } from './search.ts';
import { createSegment, join, relabel, split } from './segment-edits.ts';
import { removeTrack, respectLocks } from './track-edits.ts';

const segment = (id, trackId, label, begin = 0, end = 1e6) => ({
  id,
  trackId,
  label,
  begin,
  end,
  checked: false,
  note: '',
  boxes: null,
});

function show(fields = {}) {
  const names = ['voices', 'faces', 'costumes'];
  const texts = [
    [0, 'voice-1', 7],
    [0, 'voice-2', null],
    [1, 'face-1', 7],
    [1, 'face-2', null],
    [2, 'costume-1', 7],
  ];
  return contentsOf({
    tracks: names.map((name, id) => ({ id, name, role: name, position: id, layout: 'lanes', ...fields })),
    labels: texts.map(([trackId, text, personId], id) => ({ id, trackId, text, personId, colour: id, key: null })),
    segments: texts.map(([trackId, text], id) => segment(id, trackId, text)),
    links: [{ id: 0, voice: 'voice-1', face: 'face-1', checked: false }],
    people: [{ id: 7, name: 'Person 1' }],
  });
}
const labelsIn = ({ timelines }) =>
  [...timelines.values()].flatMap(({ segments }) => segments.map(({ label }) => label));

test('naming a person renames their voice, face and link, and not their outfit', () => {
  const before = show();
  const after = applyChanges(before, namePerson(before, before.labels[2], 'Ana'));
  expect(labelsIn(after)).toEqual(['Ana', 'voice-2', 'Ana', 'face-2', 'costume-1']);
  expect(after.links).toMatchObject([{ voice: 'Ana', face: 'Ana' }]);
  expect(nameFor(after, 2, 'costume-1')).toBe('Ana');
});

test('merging a label keeps the colour of the one merged into, and carries its link over', () => {
  const before = show();
  const after = applyChanges(
    before,
    reword(before, (text) => (text === 'voice-1' ? 'voice-2' : text)),
  );
  expect(after.labels.filter(({ trackId }) => trackId === 0)).toMatchObject([{ text: 'voice-2', colour: 1 }]);
  expect(after.links).toMatchObject([{ voice: 'voice-2', face: 'face-1' }]);
});

test('a new label gets a free key, and the colour that it has in another track', () => {
  const before = show();
  const changes = createSegment(before, before.tracks[0], { begin: 0, end: 5000, label: 'face-2' });
  expect(netEffect(changes, 'labels').added).toMatchObject([{ trackId: 0, text: 'face-2', colour: 3, key: '1' }]);
});

test('a closed vocabulary refuses other labels, and a locked track any change', () => {
  const [closed, locked] = [show({ closed: true }), show({ locked: true })];
  expect(() => relabel(closed, [segment(0, 0, 'voice-1')], 'Ana')).toThrow('not in the closed vocabulary');
  expect(() => respectLocks(locked, relabel(locked, [segment(0, 0, 'voice-1')], 'voice-2'))).toThrow('is locked');
  expect(() => respectLocks(locked, removeTrack(locked, locked.tracks[1]))).toThrow('is locked');
  expect(reword(locked, () => 'x')).toEqual([]);
});

test('the halves of a split face show the boxes that it showed', () => {
  const keys = fc.uniqueArray(fc.tuple(fc.nat(1e6), fc.nat(100)), { minLength: 1, selector: ([time]) => time });
  fc.assert(
    fc.property(keys, fc.integer({ min: 1000, max: 999_000 }), fc.nat(999_999), (pairs, cut, time) => {
      const boxes = pairs
        .map(([time, x]) => ({ time, x: x / 100, y: 0, width: 0.1, height: 0.1 }))
        .sort((a, b) => a.time - b.time);
      const halves = netEffect(split({ ...segment(0, 1, 'a'), boxes }, cut), 'segments').added;
      expect(boxAt(halves[Number(time >= cut)].boxes, time).x).toBeCloseTo(boxAt(boxes, time).x, 9);
    }),
  );
});

test('joining strings a transcript together, and otherwise keeps the label that covers most', () => {
  const parts = [segment(1, 0, 'world', 2e6, 9e6), segment(0, 0, 'hello')];
  expect(netEffect(join(parts, true), 'segments').added).toMatchObject([{ begin: 0, end: 9e6, label: 'hello world' }]);
  expect(netEffect(join(parts, false), 'segments').added).toMatchObject([{ label: 'world', checked: true }]);
});

test('a search and its replacement are plain text', () => {
  const search = (text, options) => ({ text, matchCase: false, wholeLabel: false, ...options });
  expect(replacer(search('a.(b'), '$&')('A.(B, axb')).toBe('$&, axb');
  expect(['René'.normalize('NFD'), 'RENÉ', 'Renée'].map(matcher(search('rené', { wholeLabel: true })))).toEqual([
    true,
    true,
    false,
  ]);
});

test('replacing keeps to a closed vocabulary, and leaves it as it is', () => {
  const now = show({ closed: true });
  const replaced = (text, by) => replaceLabels(now, replacer({ text }, by));
  expect(replaced('voice', 'speaker')).toEqual([]);
  const after = applyChanges(now, replaced('voice-1', 'voice-2'));
  expect(after.labels).toEqual(now.labels);
  expect(new Set(after.timelines.get(0).segments.map(({ label }) => label))).toEqual(new Set(['voice-2']));
});
