import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChanges, NO_CONTENTS, timelineOf } from '../annotation/contents.ts';
import { changed } from '../annotation/edit.ts';
import { createSegment, markChecked, setNote, split } from '../annotation/segment-edits.ts';
import { overlap } from '../annotation/time.ts';
import { knownOn } from './lesson.ts';
import { isProposal, isReplaceable, markEmpty, reject, unmarkEmpty } from './proposals.ts';
import { propose } from './propose.ts';
import { askTaught } from './questions.ts';
import { reportOn } from './report.ts';

const card = {
  subject: 'sounds',
  needs: 'sound',
  track: 'events',
  vocabulary: [{ text: 'rain', colour: 7, key: '1' }],
  grouping: 'file',
  report: reportOn(['dog', 'rain'], [], 5),
};
const at = (begin, end, label = 'dog', confidence = 0.5) => ({ begin: begin * 1e6, end: end * 1e6, label, confidence });

/** A recording with one track, and the things that can be done to it. */
function desk(...found) {
  const state = { contents: NO_CONTENTS };
  const make = (changes) => void (state.contents = applyChanges(state.contents, changes));
  const track = () => state.contents.tracks[0];
  const segments = () => timelineOf(state.contents, track().id).segments;
  const offer = (...all) => {
    const result = propose(state.contents, 'show', card, all);
    make(result.changes);
    return result;
  };
  offer(...found);
  const on = (plan, what) => make(plan(state.contents, track(), what));
  const brief = (spans = segments()) => spans.map(({ begin, end }) => `${begin / 1e6}-${end / 1e6}`);
  return { state, make, track, segments, offer, on, brief, known: () => knownOn(state.contents, track()) };
}

test('a new track keeps the keys and colours that were taught, and its proposals teach nothing', () => {
  const { state, known, segments } = desk(at(1, 2));
  expect(state.contents.labels).toMatchObject([card.vocabulary[0], { text: 'dog', key: '2' }]);
  expect(segments()).toMatchObject([{ checked: false, confidence: 0.5 }]);
  expect(known()).toMatchObject({ examples: [], background: [] });
});

test('a rejected proposal becomes background and does not come back, even a little wider', () => {
  const { on, offer, segments, known, brief } = desk(at(1, 2), at(5, 6));
  on(reject, segments()[0]);
  expect(brief(known().background)).toEqual(['1-2']);
  offer(at(0.9, 2.3), at(5, 6));
  expect(brief()).toEqual(['5-6']);
});

test('a stretch marked as empty spares its segments, withdraws its proposals, and can be unmarked', () => {
  const { on, make, track, known, brief } = desk(at(2, 3), at(8, 14));
  on(createSegment, at(4, 5));
  on(markEmpty, at(0, 10));
  expect([brief(), brief(known().background)]).toEqual([
    ['4-5', '10-14'],
    ['0-4', '5-10'],
  ]);
  on(createSegment, at(6, 7));
  make(unmarkEmpty(track(), at(0, 5)));
  expect(brief(known().background)).toEqual(['5-6', '7-10']);
});

test('proposals that were cut or given a note outlive the next round, and one that comes again is left as it is', () => {
  const { make, offer, segments, brief } = desk(at(1, 3), at(5, 6), at(7, 8), at(9, 10));
  const [first, second, , last] = segments();
  make([...split(first, 2e6), ...setNote([second], 'Ask Ana')]);
  expect(offer(at(9, 10)).count).toBe(4);
  expect(brief()).toEqual(['1-2', '2-3', '5-6', '9-10']);
  expect(segments().at(-1)).toBe(last);
});

test('a numbered shot is no example, and stands in the way of no proposal or rejection', () => {
  const { on, offer, segments, known, brief } = desk();
  on(createSegment, at(0, 4, 'shot-1'));
  offer(at(0, 4));
  on(reject, segments().find(isProposal));
  expect([known().examples, brief(known().background), brief()]).toEqual([[], ['0-4'], ['0-4']]);
});

test('a locked track takes nothing, and a closed vocabulary only its own', () => {
  const { state, make, track, offer, brief } = desk();
  const [, dog] = state.contents.labels;
  make([changed('tracks', track(), { closed: true }), { table: 'labels', before: dog, after: null }]);
  expect(offer(at(1, 2, 'dog'), at(3, 4, 'rain')).notes).toEqual([expect.stringContaining('lacks “dog”')]);
  expect(brief()).toEqual(['3-4']);
  make([changed('tracks', track(), { locked: true })]);
  expect(() => offer()).toThrow('is locked');
});

test('the least sure is asked first, beside the nearest checked example', () => {
  const { state, on } = desk(at(10, 11, 'dog', 0.9), at(20, 21, 'dog', 0.4));
  for (const example of [at(1, 2), at(30, 31), at(22, 23, 'rain')]) on(createSegment, example);
  const { key, sample, example } = askTaught(state.contents, new Set());
  expect([sample.begin, example.begin]).toEqual([20e6, 30e6]);
  expect(askTaught(state.contents, new Set([key])).sample.begin).toBe(10e6);
});

test('whatever is done in whatever order, proposing changes no one’s work and enters no settled time', () => {
  const stretch = fc
    .tuple(fc.nat(60), fc.integer({ min: 1, max: 12 }), fc.constantFrom('dog', 'rain'))
    .map(([begin, length, label]) => at(begin / 2, (begin + length) / 2, label));
  const step = fc.tuple(
    fc.constantFrom('make', 'empty', 'accept', 'reject'),
    stretch,
    fc.array(stretch, { maxLength: 4 }),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 8 }), (steps) => {
      const { on, make, offer, track, segments, known } = desk();
      for (const [kind, where, found] of steps) {
        const asked = segments().find(isProposal);
        if (kind === 'make') on(createSegment, where);
        if (kind === 'empty') on(markEmpty, where);
        if (kind === 'accept' && asked) make(markChecked([asked], true));
        if (kind === 'reject' && asked) on(reject, asked);
        const work = () => [segments().filter(({ checked }) => checked), track().silences ?? []];
        const before = work();
        offer(...found);
        expect(work()).toEqual(before);
        const meet = (some, others) => some.some((one) => others.some((other) => overlap(one, other) > 0));
        expect(meet(segments().filter(isReplaceable), before.flat())).toBe(false);
        expect(meet(known().background, known().examples)).toBe(false);
      }
    }),
  );
});

test("a model's own note is renewed by the next round, and a person's is not", () => {
  const { make, offer, segments } = desk({ ...at(1, 2), note: 'valence 0.100' });
  offer({ ...at(1, 2), note: 'valence 0.200' });
  expect(segments()).toMatchObject([{ note: 'valence 0.200' }]);
  make([changed('segments', segments()[0], { note: 'ironic' })]);
  offer({ ...at(1, 2), note: 'valence 0.300' });
  expect(segments()).toMatchObject([{ note: 'ironic' }]);
});
