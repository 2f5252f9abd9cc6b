import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChanges, contentsOf } from '#app/annotation/contents.ts';
import { added, changed } from '#app/annotation/edit.ts';
import * as labels from '#app/annotation/label-edits.ts';
import * as segments from '#app/annotation/segment-edits.ts';
import * as tracks from '#app/annotation/track-edits.ts';
import { Failure } from '#app/failure.ts';
import { castOf } from '#app/review/cast.ts';
import * as people from '#app/review/people-edits.ts';
import { followInPeople } from '#app/review/people-track.ts';
import { newProject, opened, wholeAnalysis } from './project.fixture.ts';

const origin = { by: 'annotator', annotator: 'a' };
const box = { x: 0.1, y: 0.2, width: 1 / 3, height: 0.4 };

function nth(list, number) {
  if (list.length === 0) throw new Failure('There is none.');
  return list[number % list.length];
}
const part = (now, number, ...roles) =>
  nth(
    castOf(now).flatMap((each) =>
      (roles.length ? roles : ['voices', 'faces', 'costumes']).flatMap((role) => each[role]),
    ),
    number,
  );

/** Every edit that the window can make. Each gets a track, some of its segments, a label, a time and a text. */
const EDITS = {
  create: ({ now, track, time, text }) =>
    segments.createSegment(now, track, { begin: time, end: time + 7e6, label: text }),
  relabel: ({ now, some, text }) => segments.relabel(now, some, text),
  resize: ({ some, time }) => some.flatMap((each) => segments.reshape(each, { end: time })),
  split: ({ some, time }) => some.flatMap((each) => segments.split(each, each.begin + (time % 9e6))),
  join: ({ some, time }) => segments.join(some, time % 2 === 0),
  remove: ({ some }) => segments.removeSegments(some),
  copy: ({ now, some }) => segments.copyTo(now, some, now.tracks[0]),
  check: ({ some, time }) => segments.markChecked(some, time % 2 === 0),
  note: ({ some, text }) => segments.setNote(some, text),
  setBox: ({ some, time }) => some.flatMap((each) => segments.setBoxKey(each, time, box)),
  removeBox: ({ some }) => some.flatMap((each) => segments.removeBoxKey(each, each.boxes?.[0].time)),
  addLabel: ({ now, track, text }) => labels.addLabels(now, track, [text]),
  setKey: ({ now, label, time }) => (label ? labels.setLabelKey(now, label, String(1 + (time % 9))) : []),
  recolour: ({ now, label, time }) => (label ? labels.recolour(now, label, time % 12) : []),
  removeLabel: ({ now, label }) => (label ? labels.removeLabel(now, label) : []),
  rename: ({ now, label, text }) => labels.reword(now, (each) => (each === label?.text ? text : each)),
  swap: ({ now }) => labels.reword(now, (each) => each.replace(/[12]$/, (digit) => String(3 - digit))),
  name: ({ now, label, text }) => (label ? labels.namePerson(now, label, text) : []),
  addTrack: ({ now, text }) => [
    added('tracks', tracks.newTrack(now, { recordingId: 'show', name: text, role: 'other', layout: 'packed', origin })),
  ],
  renameTrack: ({ now, track, text }) => tracks.renameTrack(now, track, text),
  copyTrack: ({ now, track, text }) => tracks.copyTrack(now, track, { name: text, origin }),
  moveTrack: ({ now, track, time }) => tracks.moveTrack(now, track, time % now.tracks.length),
  removeTrack: ({ now, track }) => (now.tracks.length > 1 ? tracks.removeTrack(now, track) : []),
  close: ({ now, track }) => tracks.setClosed(now, track, !track.closed),
  unite: ({ now, time }) => people.unite(now, nth(castOf(now), time), nth(castOf(now), time >> 4)),
  give: ({ now, time }) => people.giveTo(now, part(now, time), nth(castOf(now), time >> 4)),
  separate: ({ now, time }) => people.separate(now, part(now, time)),
  confirm: ({ now, time }) => people.confirmLink(now, part(now, time, 'voices'), part(now, time >> 4, 'faces')),
  reject: ({ now, time }) => people.rejectLink(now, part(now, time, 'voices'), part(now, time >> 4, 'faces')),
  notPerson: ({ now, time }) => people.setNotPerson(now, part(now, time), time % 3 > 0),
  lock: ({ track }) => [changed('tracks', track, { locked: !track.locked })],
};

const steps = fc.array(
  fc.record({
    move: fc.constantFrom(...Object.keys(EDITS), 'undo', 'undo', 'redo'),
    pick: fc.nat(),
    time: fc.nat(40e6),
    text: fc.oneof(fc.constantFrom('voice-1', 'face-2', 'Ana', ''), fc.string({ unit: 'grapheme', maxLength: 5 })),
  }),
  { minLength: 10, maxLength: 40 },
);

/** The plain model: rows by table and id. */
function rowsOf({ tracks, labels, links, people, segments, timelines }) {
  const tables = {
    tracks,
    labels,
    links,
    segments: segments ?? [...timelines.values()].flatMap((each) => each.segments),
  };
  // A recording lists only the people whom its labels refer to.
  tables.people = people.filter(({ id }) => labels.some(({ personId }) => personId === id));
  return Object.fromEntries(
    Object.entries(tables).flatMap(([table, rows]) => rows.map((row) => [`${table} ${row.id}`, row])),
  );
}

test('the store and the window agree through any run of edits, and undoing them all restores the start', () => {
  fc.assert(
    fc.property(steps, (run) => {
      const project = newProject();
      project.saveFindings('show', wholeAnalysis());
      let now = contentsOf(project.annotations('show'));
      // Snapshots are the independent account of undo and redo.
      const past = [rowsOf(now)];
      let future = [];

      for (const { move, pick, time, text } of run) {
        if (move === 'undo' || move === 'redo') {
          const applied = project[move]();
          expect(applied !== null).toBe(move === 'undo' ? past.length > 1 : future.length > 0);
          if (!applied) continue;
          now = applyChanges(now, applied.changes);
          if (move === 'undo') future.push(past.pop());
          else past.push(future.pop());
          expect(rowsOf(now)).toEqual(past.at(-1));
        } else {
          const track = now.tracks[pick % now.tracks.length];
          const some = (now.timelines.get(track.id)?.segments ?? []).filter(
            (_, index) => (pick >> (index + 3)) % 4 > 0,
          );
          let changes;
          try {
            changes = EDITS[move]({ now, track, some, label: now.labels[pick % now.labels.length], time, text });
            tracks.respectLocks(now, changes);
            changes = [...changes, ...followInPeople(applyChanges(now, changes), changes)];
          } catch (error) {
            if (error instanceof Failure) continue;
            throw error;
          }
          if (changes.length === 0) continue;
          project.apply(JSON.parse(JSON.stringify({ name: move, recordingId: 'show', changes })));
          now = applyChanges(now, changes);
          past.push(rowsOf(now));
          future = [];
        }
        const stored = project.annotations('show');
        expect(rowsOf(stored)).toEqual(rowsOf(now));
        expect(now.tracks.flatMap(({ id }) => now.timelines.get(id)?.segments ?? [])).toEqual(stored.segments);
      }

      project.close();
      const reopened = opened(project.path);
      while (reopened.undo());
      expect(rowsOf(reopened.annotations('show'))).toEqual(past[0]);
    }),
    // Shrinking a failure would take minutes, at a file and its syncs for each try.
    { numRuns: 60, endOnFailure: true },
  );
});

test('search folds case in any script, and leaves out removed recordings until they are added again', () => {
  const project = newProject();
  project.saveFindings('show', wholeAnalysis());
  const now = contentsOf(project.annotations('show'));
  project.apply({
    name: 'Name',
    recordingId: 'show',
    changes: labels.reword(now, (text) => (text === 'voice-2' ? 'Жанна' : text)),
  });
  const found = () =>
    project.find((text) => /жанна/iu.test(text)).map(({ recordingId, track, begin }) => [recordingId, track, begin]);
  expect(found()).toEqual([['show', 'voices', 10e6]]);

  const { media } = project.recording('show');
  project.removeRecordings(['show']);
  expect([project.recordings(), found(), project.recordingsUsing(() => true)]).toEqual([[], [], []]);
  project.addRecording(media);
  expect(found()).toEqual([['show', 'voices', 10e6]]);
});
