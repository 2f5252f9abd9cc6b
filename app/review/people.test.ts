import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChanges, contentsOf, timelineOf } from '../annotation/contents.ts';
import { added } from '../annotation/edit.ts';
import { namePerson } from '../annotation/label-edits.ts';
import { createSegment, relabel, removeSegments, reshape } from '../annotation/segment-edits.ts';
import { support } from '../annotation/time.ts';
import { areApart, castOf, characterOf } from './cast.ts';
import { confirmLink, giveTo, rejectLink, separate, setNotPerson, unite } from './people-edits.ts';
import { followInPeople } from './people-track.ts';

const ROLES = ['voices', 'faces', 'costumes', 'people'];
const made = (now, changes) => applyChanges(now, [...changes, ...followInPeople(applyChanges(now, changes), changes)]);
const label = (now, text, role) =>
  now.labels.find((each) => each.text === text && (!role || each.trackId === ROLES.indexOf(role)));
const summary = (now) =>
  castOf(now)
    .map(({ voices, faces, costumes }) => [...voices, ...faces, ...costumes].map(({ text }) => text).join(' '))
    .sort();
const links = (now) => now.links.map(({ voice, face, checked }) => `${voice} ${face} ${checked}`);

/** Person 1 is heard and seen, person 2 only heard, and person 3 only seen. */
function show(confidence = 0.5) {
  const parts = [
    [0, 'voice-1', 1],
    [0, 'voice-2', 2],
    [1, 'face-1', 1],
    [1, 'face-2', 3],
    [2, 'costume-1', 1],
    [2, 'costume-2', 3],
  ];
  const labels = parts.map(([trackId, text, personId], id) => ({
    id,
    trackId,
    text,
    personId,
    colour: personId,
    key: null,
  }));
  const segments = Array.from({ length: 24 }, (_, n) => {
    const { trackId, text } = labels[n % 6];
    return {
      id: n,
      trackId,
      label: text,
      begin: n * 3e6,
      end: (n * 3 + 7) * 1e6,
      checked: false,
      note: '',
      boxes: null,
    };
  });
  const start = contentsOf({
    tracks: ROLES.map((role, id) => ({
      id,
      role,
      name: role,
      position: id,
      layout: 'lanes',
      origin: { by: 'analyser' },
    })),
    labels,
    segments,
    links: [{ id: 0, voice: 'voice-1', face: 'face-1', checked: false, confidence }],
    people: [1, 2, 3].map((id) => ({ id, name: `Person ${id}` })),
  });
  return applyChanges(start, followInPeople(start, [added('labels', labels[0])]));
}

test('a voice given to a face is linked, and takes the name', () => {
  let now = show();
  now = made(now, namePerson(now, label(now, 'face-2'), 'Ben'));
  now = made(now, giveTo(now, label(now, 'voice-2'), characterOf(now, label(now, 'Ben'))));
  expect([summary(now), links(now)]).toEqual([
    ['Ben Ben costume-2', 'voice-1 face-1 costume-1'],
    ['voice-1 face-1 false', 'Ben Ben true'],
  ]);
});

test('merging two people merges their faces, keeps both outfits, and keeps a name', () => {
  let now = show();
  now = made(now, namePerson(now, label(now, 'face-2'), 'Ben'));
  now = made(now, unite(now, characterOf(now, label(now, 'Ben')), characterOf(now, label(now, 'face-1'))));
  expect([summary(now), links(now)]).toEqual([['Ben Ben costume-1 costume-2', 'voice-2'], ['Ben Ben false']]);
});

test("a name outlives another tool's numbering, whichever way the two are merged", () => {
  let now = show();
  now = made(now, namePerson(now, label(now, 'face-2'), 'Ben'));
  now = made(now, namePerson(now, label(now, 'voice-2'), 'SPEAKER_01'));
  const pair = ['Ben', 'SPEAKER_01'].map((text) => characterOf(now, label(now, text)));
  for (const [source, target] of [pair, pair.toReversed()])
    expect(summary(made(now, unite(now, source, target)))).toContain('Ben Ben costume-2');
});

test('a name does not spread to the same number in another pass', () => {
  let now = show();
  now = made(now, [
    added('tracks', { ...now.tracks[0], id: 9, position: 9, name: 'voices-2' }),
    added('labels', { id: 99, trackId: 9, text: 'voice-2', personId: null }),
  ]);
  const tracksNamed = (from) =>
    made(now, namePerson(now, from, 'Ben')).labels.flatMap(({ text, trackId }) => (text === 'Ben' ? trackId : []));
  expect(tracksNamed(label(now, 'voice-2', 'voices'))).toEqual([0, 3]);
  expect(tracksNamed(now.labels.find(({ id }) => id === 99))).toEqual([9]);
});

test('a face that is separated takes its outfit, leaves the name, and is known to differ', () => {
  let now = show();
  now = made(now, namePerson(now, label(now, 'face-1'), 'Ana'));
  now = made(now, separate(now, label(now, 'Ana', 'faces')));
  expect([summary(now), links(now)]).toEqual([['Ana', 'face-2 costume-2', 'face-3 costume-1', 'voice-2'], []]);
  now = made(now, namePerson(now, label(now, 'Ana', 'voices'), 'Anna'));
  expect(areApart(now, label(now, 'Anna', 'voices'), label(now, 'face-3'))).toBe(true);
});

test('a confirmed link displaces a guess, and overrules an earlier rejection', () => {
  let now = show();
  now = made(now, rejectLink(now, label(now, 'voice-2'), label(now, 'face-1')));
  now = made(now, confirmLink(now, label(now, 'voice-2'), label(now, 'face-1')));
  expect([summary(now), links(now)]).toEqual([
    ['face-2 costume-2', 'voice-1', 'voice-2 face-1 costume-1'],
    ['voice-2 face-1 true'],
  ]);
  expect(areApart(now, label(now, 'voice-2'), label(now, 'face-1'))).toBe(false);
});

test('a sure guess stays beside a confirmed voice, and the two are not merged', () => {
  let now = show(0.99);
  now = made(now, confirmLink(now, label(now, 'voice-2'), label(now, 'face-1')));
  expect(summary(now)).toEqual(['face-2 costume-2', 'voice-1 voice-2 face-1 costume-1']);
  expect(links(now)).toEqual(['voice-1 face-1 false', 'voice-2 face-1 true']);
});

test('through any edits, the people track stays the time in which each person is heard or seen', () => {
  const EDITS = [
    (now, { segment, time }) => reshape(segment, { begin: time, end: time + 4e6 }),
    (now, { segment, part }) => (part.trackId === segment.trackId ? relabel(now, [segment], part.text) : []),
    (now, { segment }) => removeSegments([segment]),
    (now, { time }) => createSegment(now, now.tracks[0], { begin: time, end: time + 2e6, label: `new ${time % 2}` }),
    (now, { part, other }) => giveTo(now, part, characterOf(now, other)),
    (now, { part }) => separate(now, part),
    (now, { part, time }) => setNotPerson(now, part, time % 2 === 0),
  ];
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(6), fc.nat(999), fc.nat(80)), { maxLength: 12, size: 'max' }), (steps) => {
      let now = show();
      for (const [move, pick, second] of steps) {
        const parts = now.labels.filter(({ trackId }) => trackId < 2);
        const segments = [0, 1].flatMap((id) => timelineOf(now, id).segments);
        const choice = {
          segment: segments[pick % segments.length],
          part: parts[pick % parts.length],
          other: parts[second % parts.length],
        };
        now = made(now, EDITS[move](now, { ...choice, time: second * 1e6 + (pick % 2) }));
        const expected = castOf(now).flatMap(({ voices, faces, people, notPerson }) => {
          const own = [...voices, ...faces].flatMap(({ trackId, text }) =>
            timelineOf(now, trackId).segments.filter((each) => each.label === text),
          );
          return notPerson ? [] : support(own).map(({ begin, end }) => `${begin} ${end} ${people[0].text}`);
        });
        expect(
          timelineOf(now, 3)
            .segments.map(({ begin, end, label }) => `${begin} ${end} ${label}`)
            .sort(),
        ).toEqual(expected.sort());
      }
    }),
    { numRuns: 300 },
  );
});
