import { expect, test } from 'vitest';
import { applyChanges, labelOf } from '../annotation/contents.ts';
import { changed } from '../annotation/edit.ts';
import { namePerson } from '../annotation/label-edits.ts';
import { markChecked, relabel, split } from '../annotation/segment-edits.ts';
import { ruleOut } from './people-edits.ts';
import { foundTurns, reviewing, segmentsIn } from './review.fixture.ts';

const NONE = new Set();
const rounds = (count, ...turns) => Array.from({ length: count }, () => turns).flat();
const numbers = (contents, role) =>
  segmentsIn(contents, role)
    .map(({ label }) => label.replace(/^\w+-/, ''))
    .join('');
const voices = (turns, options) => reviewing([foundTurns('voices', turns, options)], options);

const CLEAN = rounds(4, [0, 1], [1, 2], [2, 3]);
/** Person 0 is both voice-1 and voice-4. */
const PARTED = [...CLEAN, ...rounds(2, [0, 4], [1, 2], [2, 3])];
/** Persons 0 and 3 are both voice-1. */
const MIXED = [...CLEAN, ...rounds(3, [3, 1], [1, 2])];

test.each([0, 1])('a parted speaker is offered whole, with %d in common between all embeddings', (common) => {
  const { contents, reviewer } = voices(PARTED, { common });
  const { summary, changes } = reviewer.propose(contents);
  const after = applyChanges(contents, changes);
  expect(summary).toBe('2 more segments sound like voice-1');
  expect(numbers(after)).toBe('123'.repeat(6));
  expect(after.labels).toHaveLength(3);
  expect(reviewer.outlook(after).checkedShare).toBe(0);
  expect(reviewer.outlook(contents).errorLeft).toBeCloseTo(2 / 18, 1);
});

test('a right first pass gets no proposal and no question', () => {
  const { contents, reviewer } = voices(CLEAN);
  expect([reviewer.propose(contents), reviewer.ask(contents, NONE)]).toEqual([null, null]);
});

test('labels that were ruled apart are not joined', () => {
  const { contents, reviewer } = voices(PARTED);
  const ruled = applyChanges(contents, ruleOut(labelOf(contents, 0, 'voice-4'), { role: 'voices', text: 'voice-1' }));
  expect([reviewer.propose(ruled), reviewer.ask(ruled, NONE)]).toEqual([null, null]);
});

test('voices that speak at once are not joined, however alike', () => {
  const { contents, reviewer } = voices(PARTED);
  const segments = segmentsIn(contents);
  const stretched = applyChanges(contents, [changed('segments', segments[9], { end: segments[12].end })]);
  expect(reviewer.propose(stretched)?.moves.map(({ segment }) => segment.id) ?? []).not.toContain(segments[12].id);
});

test('the named label is the one that stays', () => {
  const { contents, reviewer } = voices(PARTED);
  const named = applyChanges(contents, namePerson(contents, labelOf(contents, 0, 'voice-4'), 'Ana'));
  expect(reviewer.propose(named).summary).toBe('4 more segments sound like Ana');
});

test('one correction brings the rest of a hidden speaker, and undoing it takes the offer back', () => {
  const { contents, reviewer } = voices(MIXED);
  const corrected = applyChanges(contents, relabel(contents, [segmentsIn(contents)[12]], 'Ben'));
  expect(numbers(applyChanges(corrected, reviewer.propose(corrected).changes))).toBe(
    '123'.repeat(4) + 'Ben2'.repeat(3),
  );
  expect(reviewer.propose(contents)).toBeNull();
});

test('the queue asks about a hidden speaker, and No makes them someone new', () => {
  const { contents, reviewer } = voices(MIXED);
  const question = reviewer.ask(contents, NONE);
  expect([question.kind, question.sample.label, question.sample.begin >= 72e6]).toEqual(['who', 'voice-1', true]);
  const answered = applyChanges(contents, reviewer.answer(contents, question, 'no'));
  const after = applyChanges(answered, reviewer.propose(answered).changes);
  expect(numbers(after)).toBe('123'.repeat(4) + '42'.repeat(3));
  expect(reviewer.ask(after, NONE)).toBeNull();
  expect(reviewer.ask(contents, new Set([question.key]))).toBeNull();
});

test('two checked labels are merged only by an answer', () => {
  const { contents, reviewer } = voices(PARTED);
  const checked = applyChanges(contents, markChecked(segmentsIn(contents), true));
  const question = reviewer.ask(checked, NONE);
  expect([reviewer.propose(checked), question.kind]).toEqual([null, 'same']);
  expect(numbers(applyChanges(checked, reviewer.answer(checked, question, 'yes')))).toBe('123'.repeat(6));
  expect(reviewer.ask(applyChanges(checked, reviewer.answer(checked, question, 'no')), NONE)).toBeNull();
});

test('a gallery begins with the strangers, a split parts them, and examples avoid them', () => {
  const { contents, reviewer } = voices(MIXED);
  const label = labelOf(contents, 0, 'voice-1');
  const areLate = (segments) => segments.map(({ begin }) => begin >= 72e6);
  expect(areLate(reviewer.gallery(contents, label))).toEqual([true, true, true, false, false, false, false]);
  expect(areLate(reviewer.examples(contents, label, 3))).toEqual([false, false, false]);
  expect(numbers(applyChanges(contents, reviewer.split(contents, label).changes))).toBe(
    '123'.repeat(4) + '42'.repeat(3),
  );
});

test('regrouping goes from few groups to many', () => {
  const { contents, reviewer } = voices([...MIXED, [0, 4], [0, 4]]);
  const counts = [0, 0.5, 1].map((fineness) => {
    const changes = reviewer.regroup(contents, contents.tracks[0], fineness)?.changes ?? [];
    return new Set(numbers(applyChanges(contents, changes))).size;
  });
  expect(counts[0]).toBeLessThan(4);
  expect(counts[1]).toBe(4);
  expect(counts[2]).toBeGreaterThan(4);
});

test('both halves of a split segment keep its evidence', () => {
  const { contents, reviewer } = voices(PARTED);
  const cut = applyChanges(contents, split(segmentsIn(contents)[12], 74e6));
  expect(reviewer.propose(cut).moves).toHaveLength(3);
});

test('a loud stretch with no voice is asked about, and then who speaks in it', () => {
  const isLoud = (step) => (step < 7200 && step % 600 < 400) || (step >= 8000 && step < 8300);
  const peaks = { step: 10_000, values: Int16Array.from({ length: 9000 }, (_, step) => (isLoud(step) ? 9000 : 40)) };
  const { contents, reviewer } = voices(CLEAN, { peaks });
  const question = reviewer.ask(contents, NONE);
  expect(question).toMatchObject({ kind: 'speech', sample: { begin: 80e6, end: 83e6 } });
  expect(reviewer.ask(applyChanges(contents, reviewer.answer(contents, question, 'no')), NONE)).toBeNull();
  const heard = applyChanges(contents, reviewer.answer(contents, question, 'yes'));
  expect(reviewer.ask(heard, NONE)).toMatchObject({ kind: 'who', sample: { begin: 80e6, label: '' } });
});

test('without evidence, the queue goes through the links and the unchecked segments, and ends', () => {
  const found = [foundTurns('voices', CLEAN), foundTurns('faces', CLEAN)];
  const { contents: first, reviewer } = reviewing(found, { hasEvidence: false });
  let contents = first;
  for (let question, left = 40; left > 0 && (question = reviewer.ask(contents, NONE)); left--) {
    contents = applyChanges(contents, reviewer.answer(contents, question, 'yes'));
  }
  expect(reviewer.ask(contents, NONE)).toBeNull();
  expect(contents.links.map(({ voice, face, checked }) => [voice, face, checked]).sort()).toEqual(
    [1, 2, 3].map((n) => [`voice-${n}`, `face-${n}`, true]),
  );
  expect([numbers(contents), reviewer.outlook(contents)]).toEqual([
    '123'.repeat(4),
    { checkedShare: 1, errorLeft: null },
  ]);
});
