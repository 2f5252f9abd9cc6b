import { expect, test } from 'vitest';
import { MOST_HITS } from '#app/api.ts';
import { foundTrack, mediaAt, newProject } from './project.fixture.ts';

test('with too many hits to show, those shown are the first in the order of the library', () => {
  const project = newProject();
  const each = 0.4 * MOST_HITS;
  const names = ['part-9', 'part-10', 'a', 'b'];
  for (const name of names) {
    const labels = Array.from({ length: each }, (_, n) => `voice-${n % 3}`);
    project.saveFindings(project.addRecording(mediaAt(`/${name}.mp4`)).id, [foundTrack('voices', labels)]);
  }
  const all = names.flatMap((name) => Array.from({ length: each }, (_, n) => `${name} ${n * 10e6}`));
  const hits = project.find((text) => text.startsWith('voice'));
  expect(hits.map(({ recordingId, begin }) => `${recordingId} ${begin}`)).toEqual(all.slice(0, MOST_HITS));
});

test('a segment is found once, by its label, its note or both', () => {
  const project = newProject();
  project.saveFindings('show', [foundTrack('voices', ['Ana', 'Ben', 'Ana', 'Ben'])]);
  const changes = project
    .annotations('show')
    .segments.slice(0, 2)
    .map((before) => ({ table: 'segments', before, after: { ...before, note: 'over Ana' } }));
  project.apply({ name: 'Note', recordingId: 'show', changes });
  const expected = project.annotations('show').segments.slice(0, 3);
  expect(project.find((text) => text.includes('Ana'))).toEqual(
    expected.map((each) => ({ ...each, recordingId: 'show', track: 'voices' })),
  );
});
