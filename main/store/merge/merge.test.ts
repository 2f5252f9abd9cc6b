import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contentsOf } from '#app/annotation/contents.ts';
import { changed } from '#app/annotation/edit.ts';
import { namePerson } from '#app/annotation/label-edits.ts';
import { castOf } from '#app/review/cast.ts';
import { giveTo, rejectLink } from '#app/review/people-edits.ts';
import { followed } from '#app/review/review.fixture.ts';
import { foundTrack, mediaAt, opened, scratchFolder, wholeAnalysis } from '../project.fixture.ts';
import { mergeProjects } from './merge.ts';

function made(path, fill) {
  const project = opened(path);
  fill(project);
  project.close();
  return path;
}

/** An analysed project, a copy of it, and a path in another folder. */
function copies() {
  const folder = scratchFolder();
  const first = made(join(folder, 'a.castline'), (project) => {
    project.addRecording(mediaAt(join(folder, 'show.mp4')));
    const evidence = foundTrack('other', ['x'], { embedding: Float32Array.of(1, 2) });
    project.saveFindings('show', [...wholeAnalysis(), evidence]);
  });
  copyFileSync(first, join(folder, 'b.castline'));
  mkdirSync(join(folder, 'out'));
  return { folder, first, second: join(folder, 'b.castline'), output: join(folder, 'out', 'all.castline') };
}

function change(path, table, fits, fields) {
  made(path, (project) => {
    const row = project.annotations('show')[table].find(fits);
    project.apply({ name: 'Edit', recordingId: 'show', changes: [changed(table, row, fields)] });
  });
}
const endVoiceAt = (path, end) => change(path, 'segments', ({ label }) => label === 'voice-1', { end, checked: true });
const names = (project, id = 'show') => project.tracks(id).map(({ name }) => name);
const trackId = (project, name) => project.tracks('show').find((track) => track.name === name).id;

test('copies that diverged keep both versions of what differs, and one of the rest', () => {
  const { folder, first, second, output } = copies();
  endVoiceAt(first, 4e6);
  endVoiceAt(second, 7e6);
  const bytes = () => [first, second].map((path) => readFileSync(path).toString('base64'));
  const before = bytes();
  expect(mergeProjects([first, second], output)).toEqual([expect.stringContaining('is now "voices-2"')]);
  expect(bytes()).toEqual(before);

  const [merged, source] = [opened(output), opened(first)];
  const { segments, people, links } = merged.annotations('show');
  expect(names(merged)).toEqual([...names(source), 'voices-2']);
  expect(segments.filter(({ label }) => label === 'voice-1').map(({ end }) => end)).toEqual([4e6, 7e6]);
  expect(merged.firstPass(trackId(merged, 'voices-2')).map(({ end }) => end)).toEqual([10e6, 20e6]);
  expect(merged.evidence(trackId(merged, 'other'))).toEqual([
    { segmentId: segments.find(({ label }) => label === 'x').id, embedding: Float32Array.of(1, 2), view: null },
  ]);
  expect(people).toEqual(source.annotations('show').people);
  expect(links).toMatchObject([
    { voice: 'voice-1', face: 'face-1' },
    { voice: 'voice-2', face: 'face-2' },
  ]);
  expect(merged.recording('show').media.path).toBe(join(folder, 'show.mp4'));
});

const labelIn = (now, text) => now.labels.find((label) => label.text === text);
const CORRECTIONS = {
  'a boundary': (now) => [changed('segments', [...now.timelines.values()].at(0).segments[0], { end: 4e6 })],
  'a name': (now) => namePerson(now, labelIn(now, 'voice-1'), 'Ana'),
  'a rejected link': (now) => rejectLink(now, labelIn(now, 'voice-1'), labelIn(now, 'face-1')),
  'a moved voice': (now) =>
    giveTo(
      now,
      labelIn(now, 'voice-2'),
      castOf(now).find(({ voices }) => voices.length === 0),
    ),
};

test.for(Object.keys(CORRECTIONS))('an untouched copy gives way to one with %s, in either order', (correction) => {
  const { folder, first, second } = copies();
  made(second, (project) => {
    const now = contentsOf(project.annotations('show'));
    project.apply({ name: 'Edit', recordingId: 'show', changes: followed(now, CORRECTIONS[correction](now)) });
  });
  const summary = (path) => {
    const now = contentsOf(opened(path).annotations('show'));
    return {
      tracks: now.tracks.map(({ id, name }) => [
        name,
        now.timelines
          .get(id)
          .segments.map(({ begin, end, label }) => `${begin} ${end} ${label}`)
          .sort(),
      ]),
      cast: castOf(now)
        .map(({ name, labels }) => [name, ...labels.map(({ text }) => text)].join())
        .sort(),
      links: now.links.map(({ voice, face, checked }) => `${voice} ${face} ${checked}`).sort(),
    };
  };
  for (const [n, sources] of [
    [first, second],
    [second, first],
    [first, second, first, second],
  ].entries()) {
    const output = join(folder, `${n}.castline`);
    expect(mergeProjects(sources, output)).toEqual([]);
    expect(summary(output)).toEqual(summary(second));
  }
});

test('merging again adds nothing', () => {
  const { first, second, output } = copies();
  endVoiceAt(second, 7e6);
  mergeProjects([first, second], output);
  const before = opened(output).annotations('show');
  mergeProjects([second, first, output], output);
  expect(opened(output).annotations('show')).toEqual(before);
});

test('analysis leaves merged corrections alone, and the history starts empty', () => {
  const { first, output } = copies();
  endVoiceAt(first, 4e6);
  mergeProjects([first], output);
  const merged = opened(output);
  expect([merged.history(), merged.undo(), merged.redo()]).toEqual([[], null, null]);
  expect(merged.saveFindings('show', [foundTrack('voices', ['new'])])[0].name).toBe('voices-2');
});

test.for([
  [null, 'Ana', ['Ana']],
  ['Ana', null, ['Ana']],
  ['Ana', 'Ana', ['Ana']],
  ['Ana', 'Anna', ['Ana', 'Anna']],
])('a person named %s in one copy and %s in the other is kept as %s', ([one, other, kept]) => {
  const { first, second, output } = copies();
  for (const [path, name] of [
    [first, one],
    [second, other],
  ]) {
    if (name) change(path, 'people', (person) => person.name === 'Person 1', { name });
  }
  mergeProjects([first, second], output);
  const { people } = opened(output).annotations('show');
  expect(people.map(({ name }) => name).sort()).toEqual([...kept, 'Person 2', 'Person 3']);
});

test('recordings are told apart by their media, not their names', () => {
  const { folder, first, second, output } = copies();
  const third = made(join(folder, 'c.castline'), (project) => {
    project.addRecording(mediaAt(join(folder, 'out', 'show.mp4')));
    project.addRecording(mediaAt(join(folder, 'renamed.mp4'), join(folder, 'show.mp4')));
    project.saveFindings('renamed', [{ ...foundTrack('other', ['y']), name: 'events' }]);
  });
  mergeProjects([first, second, third], output);
  const merged = opened(output);
  expect(merged.recordings().map(({ id }) => id)).toEqual(['show', 'show-2']);
  expect(names(merged)).toContain('events');
});

test('a bad source leaves no output, and an existing one as it was', () => {
  const { folder, first, second, output } = copies();
  const bad = join(folder, 'bad.castline');
  writeFileSync(bad, 'not a project at all, but text');
  expect(() => mergeProjects([first, bad], output)).toThrow(`${bad} is not a Castline project.`);
  expect(readdirSync(join(folder, 'out'))).toEqual([]);

  endVoiceAt(second, 7e6);
  expect(() => mergeProjects([second, bad], first)).toThrow(bad);
  expect(
    opened(first)
      .annotations('show')
      .segments.filter(({ checked }) => checked),
  ).toEqual([]);
});
