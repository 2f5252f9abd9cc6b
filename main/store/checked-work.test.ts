import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contentsOf, trackOf } from '#app/annotation/contents.ts';
import { isMachineLabel, namePerson } from '#app/annotation/label-edits.ts';
import { markChecked, relabel } from '#app/annotation/segment-edits.ts';
import { confirmLink } from '#app/review/people-edits.ts';
import { firstPass, followed, segmentsIn } from '#app/review/review.fixture.ts';
import { Reviewer } from '#app/review/reviewer.ts';
import { mediaAt, newProject } from './project.fixture.ts';

const turns = fc.array(fc.tuple(fc.nat(3), fc.integer({ min: 1, max: 5 })), { minLength: 8, maxLength: 16 });
const passes = fc.tuple(turns, turns, fc.nat(1000)).map((each) => firstPass(...each));
const pick = (items, n) => items[n % items.length];
const labelsIn = (contents, role) => contents.labels.filter(({ trackId }) => trackOf(contents, trackId).name === role);

const BY_HAND = {
  check: ({ contents, role, n }) => markChecked([pick(segmentsIn(contents, role), n)], true),
  relabel: ({ contents, role, n }) =>
    relabel(contents, [pick(segmentsIn(contents, role), n)], pick(labelsIn(contents, role), n >> 4).text),
  name: ({ contents, role, n }) => namePerson(contents, pick(labelsIn(contents, role), n), `Name ${n}`),
  link: ({ contents, n }) =>
    confirmLink(contents, pick(labelsIn(contents, 'voices'), n), pick(labelsIn(contents, 'faces'), n >> 4)),
  answer({ contents, reviewer, n }) {
    const question = reviewer.ask(contents, new Set());
    return question ? reviewer.answer(contents, question, pick(['yes', 'no'], n)) : [];
  },
};
const BY_MACHINE = {
  propose: ({ contents, reviewer }) => reviewer.propose(contents),
  split: ({ contents, reviewer, role, n }) => reviewer.split(contents, pick(labelsIn(contents, role), n)),
  regroup: ({ contents, reviewer, role, n }) =>
    reviewer.regroup(
      contents,
      contents.tracks.find(({ name }) => name === role),
      (n % 11) / 10,
    ),
};
const steps = fc.record({
  kind: fc.constantFrom(...Object.keys(BY_HAND), ...Object.keys(BY_MACHINE), 'analyse'),
  role: fc.constantFrom('voices', 'faces'),
  n: fc.nat(255),
});

function workIn({ tracks, segments, labels, links, people }) {
  const isOfPeople = ({ trackId }) => tracks.find(({ id }) => id === trackId).role === 'people';
  return {
    segments: segments.filter(({ checked }) => checked),
    names: labels
      .filter((label) => !isMachineLabel(label.text) && !isOfPeople(label))
      .map(({ id, text }) => [id, text]),
    people: people.filter(({ name }) => name.startsWith('Name')),
    links: links.filter(({ checked }) => checked),
  };
}

test('no split, regrouping, proposal or new analysis alters a checked segment, a name or a confirmed link', () => {
  const project = newProject();
  let [recordings, moved] = [0, 0];
  const property = fc.property(
    passes,
    passes,
    fc.array(steps, { minLength: 8, maxLength: 14 }),
    (first, second, script) => {
      const { id } = project.addRecording(mediaAt(`/show-${recordings++}.mp4`));
      project.saveFindings(id, first);
      for (const { kind, ...step } of script) {
        const before = project.annotations(id);
        const given = {
          ...step,
          contents: contentsOf(before),
          reviewer: new Reviewer(project.trackEvidence(id), null),
        };
        const changes = BY_HAND[kind]?.(given) ?? BY_MACHINE[kind]?.(given)?.changes ?? [];
        if (changes.length > 0)
          project.apply({ name: kind, recordingId: id, changes: followed(given.contents, changes) });
        if (kind === 'analyse') project.saveFindings(id, second);
        if (kind in BY_HAND) continue;
        moved += changes.length;
        expect(workIn(project.annotations(id))).toEqual(workIn(before));
      }
    },
  );
  fc.assert(property, { numRuns: 60, seed: 6, endOnFailure: true });
  expect(moved).toBeGreaterThan(100);
}, 120_000);
