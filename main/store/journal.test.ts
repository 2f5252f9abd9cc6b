import fc from 'fast-check';
import { expect, test } from 'vitest';
import { added, changed, invert, removed } from '#app/annotation/edit.ts';
import { newId } from '#app/annotation/id.ts';
import { Failure } from '#app/failure.ts';
import { newProject, opened, wholeAnalysis } from './project.fixture.ts';

const edit = (...changes) => ({ name: 'Edit', recordingId: 'show', changes });

function analysed() {
  const project = newProject();
  project.saveFindings('show', wholeAnalysis());
  return project;
}

/** Each builds changes from the state, a number that picks rows, a text and a share. */
const MOVES = {
  addSegment: ({ tracks }, pick, label, share) =>
    pick(tracks, ({ id: trackId }) => {
      const begin = Math.floor(share * 1e10);
      const boxes = share > 0.5 ? [{ time: begin, x: share, y: 0.1, width: 0.2, height: 1 / 3 }] : null;
      const row = {
        id: newId(),
        trackId,
        begin,
        end: begin + 5,
        label,
        confidence: share,
        checked: true,
        note: label,
        boxes,
      };
      return [added('segments', row)];
    }),
  check: ({ segments }, pick, label) =>
    pick(segments, (row) => [changed('segments', row, { label, checked: !row.checked })]),
  move: ({ segments, tracks }, pick) => pick(segments, (row) => [changed('segments', row, { trackId: tracks[0].id })]),
  removeSegment: ({ segments }, pick) => pick(segments, (row) => [removed('segments', row)]),
  renameTrack: ({ tracks }, pick) => pick(tracks, (row) => [changed('tracks', row, { name: `track ${newId()}` })]),
  removeTrack: (state, pick) =>
    pick(state.tracks, (track) => [
      ...['segments', 'labels'].flatMap((table) =>
        state[table].filter((row) => row.trackId === track.id).map((row) => removed(table, row)),
      ),
      removed('tracks', track),
    ]),
  recolour: ({ labels }, pick) => pick(labels, (row) => [changed('labels', row, { colour: row.colour + 1 })]),
  name: ({ people }, pick, name) => pick(people, (row) => [changed('people', row, { name })]),
  addPerson: ({ labels }, pick, name) =>
    pick(labels, (row) => {
      const id = newId();
      return [added('people', { id, name }), changed('labels', row, { personId: id })];
    }),
  removePerson: ({ people, labels }, pick) =>
    pick(people, (person) => [
      ...labels.filter((row) => row.personId === person.id).map((row) => changed('labels', row, { personId: null })),
      removed('people', person),
    ]),
  confirmLink: ({ links }, pick) => pick(links, (row) => [changed('links', row, { checked: true })]),
  rejectLink: ({ links }, pick) => pick(links, (row) => [removed('links', row)]),
};

const runs = (...others) =>
  fc.array(
    fc.record({
      move: fc.oneof(fc.constantFrom(...Object.keys(MOVES)), fc.constantFrom(...others)),
      choice: fc.nat(),
      text: fc.string({ unit: 'binary', maxLength: 6 }),
      share: fc.double({ min: 0, max: 1, noNaN: true }),
    }),
    { maxLength: 40, size: 'max' },
  );

function editFor(state, { move, choice, text, share }) {
  const pick = (rows, build) => (rows.length > 0 ? build(rows[choice % rows.length]) : []);
  return edit(...MOVES[move](state, pick, text, share));
}

function modelAfter(model, { changes }) {
  const next = { ...model };
  for (const { table, before, after } of changes) {
    next[table] = [...next[table].filter((row) => row.id !== before?.id), ...(after ? [after] : [])];
  }
  return next;
}

function comparable(state) {
  const people = state.people.filter(({ id }) => state.labels.some(({ personId }) => personId === id));
  return Object.entries({ ...state, people }).map(([table, rows]) => [table, rows.toSorted((a, b) => a.id - b.id)]);
}

test('any run of edits agrees with a model in memory and, undone after a restart, restores the state', () => {
  fc.assert(
    fc.property(runs('undo', 'redo'), (steps) => {
      const project = analysed();
      const states = [project.annotations('show')];
      let at = 0;
      for (const step of steps) {
        if (step.move === 'undo') {
          expect(project.undo() !== null).toBe(at > 0);
          at = Math.max(0, at - 1);
        } else if (step.move === 'redo') {
          expect(project.redo() !== null).toBe(at < states.length - 1);
          at = Math.min(states.length - 1, at + 1);
        } else {
          const next = editFor(states[at], step);
          project.apply(next);
          if (next.changes.length > 0) states.splice(++at, Infinity, modelAfter(states[at - 1], next));
        }
        expect(comparable(project.annotations('show'))).toEqual(comparable(states[at]));
        expect(project.recordings()[0]).toMatchObject({
          segments: states[at].segments.length,
          checkedSegments: states[at].segments.filter(({ checked }) => checked).length,
        });
      }
      project.close();
      const reopened = opened(project.path);
      expect(reopened.history().map(({ undone }) => undone)).toEqual(states.slice(1).map((_, n) => n >= at));
      while (reopened.undo());
      expect(reopened.annotations('show')).toEqual(states[0]);
      reopened.close();
    }),
    { numRuns: 25 },
  );
});

test('analyses between edits alter nothing checked or named, and every step can still be undone and redone', () => {
  const kept = ({ segments, links, people }) => ({
    segments: segments.filter(({ checked }) => checked),
    links: links.filter(({ checked }) => checked),
    names: people.filter(({ name }) => !/^Person \d$/.test(name)),
  });
  fc.assert(
    fc.property(runs('undo', 'redo', 'analyse'), (steps) => {
      const project = analysed();
      for (const step of steps) {
        const state = project.annotations('show');
        if (step.move === 'analyse') {
          project.saveFindings('show', wholeAnalysis());
          expect(kept(project.annotations('show'))).toEqual(kept(state));
        } else if (step.move in MOVES) project.apply(editFor(state, step));
        else project[step.move]();
      }
      while (project.undo());
      project.saveFindings('show', wholeAnalysis());
      while (project.redo());
      expect(project.history().some(({ undone }) => undone)).toBe(false);
      project.close();
    }),
    { numRuns: 40 },
  );
});

test('undo and redo give the edit as they applied it', () => {
  const project = analysed();
  const removal = edit(removed('segments', project.annotations('show').segments[0]));
  project.apply(removal);
  expect(project.undo()).toEqual(invert(removal));
  expect(project.redo()).toEqual(removal);
});

test.each([
  ['a stale row', (row) => changed('segments', { ...row, note: 'old' }, { label: 'x' }), /changed elsewhere/],
  ['an id in use', (row) => added('segments', row), /changed elsewhere/],
  ['an end before the beginning', (row) => changed('segments', row, { end: row.begin - 1 }), /end before it begins/],
  ['a time that is not whole', (row) => changed('segments', row, { end: row.end + 0.5 }), /its end is not valid/],
  ['a confidence that is no number', (row) => changed('segments', row, { confidence: NaN }), /confidence/],
  ['half a character', (row) => changed('segments', row, { label: '\ud83d' }), /broken character/],
  ['a change of id', (row) => changed('segments', row, { id: 1 }), /one row/],
  ['a track that is gone', (row) => changed('segments', row, { trackId: 1 }), /something gone/],
  ['an unknown table', (row) => added('journal', row), /table/],
  ['a track that still has segments', (_, tracks) => removed('tracks', tracks[0]), /in use/],
  ['a name in use', (_, tracks) => changed('tracks', tracks[0], { name: 'faces' }), /already in use/],
])('an edit with %s is refused whole', (_, flawed, message) => {
  const project = analysed();
  const state = project.annotations('show');
  const attempt = () =>
    project.apply(edit(removed('segments', state.segments[0]), flawed(state.segments[1], state.tracks)));
  expect(attempt).toThrow(Failure);
  expect(attempt).toThrow(message);
  expect(project.annotations('show')).toEqual(state);
  expect(project.history()).toEqual([]);
});

test('two connections share one history, and each hears only of what the other changed', () => {
  const window = analysed();
  const command = opened(window.path);
  const { segments, people } = window.annotations('show');
  command.apply({ ...edit(changed('people', people[0], { name: 'Ana' })), recordingId: null });
  window.apply(edit(removed('segments', segments[0])));
  expect(window.changedElsewhere()).toEqual(['show']);
  expect(command.changedElsewhere()).toEqual(['show']);
  command.undo();
  expect(command.changedElsewhere()).toEqual([]);
  expect(window.changedElsewhere()).toEqual(['show']);
  expect(window.changedElsewhere()).toEqual([]);
  expect(window.annotations('show').segments).toEqual(segments);
});

test("a machine's step leaves what was undone to be redone, up to the first step that no longer fits", () => {
  const project = analysed();
  const [first, second, third] = project.annotations('show').segments;
  for (const row of [first, second, third]) project.apply(edit(changed('segments', row, { note: 'mine' })));
  project.travelTo(0);
  const proposing = { ...edit(removed('segments', second)), name: 'Propose', keepsRedo: true };
  project.apply(proposing);
  const steps = () => project.history().map(({ name, undone }) => (undone ? `(${name})` : name));
  const noted = () => project.annotations('show').segments.flatMap(({ id, note }) => (note ? id : []));
  expect([steps(), noted()]).toEqual([['Propose', '(Edit)'], []]);
  project.redo();
  expect([steps(), noted()]).toEqual([['Propose', 'Edit'], [first.id]]);

  project.travelTo(0);
  project.apply({ ...proposing, changes: [removed('segments', third)] });
  expect(steps()).toEqual(['Propose']);
});
