import { expect, test } from 'vitest';
import { changed, removed } from '#app/annotation/edit.ts';
import { foundTrack, newProject, wholeAnalysis } from './project.fixture.ts';

const apply = (project, ...changes) => project.apply({ name: 'Edit', recordingId: 'show', changes });
const names = (project) => project.tracks('show').map(({ name }) => name);
const label = (project, text) => project.annotations('show').labels.find((each) => each.text === text);

test('analysing again replaces untouched tracks, links and people, outside the history', () => {
  const project = newProject();
  project.saveFindings('show', wholeAnalysis());
  project.saveFindings('show', wholeAnalysis());
  const { links, people, tracks, labels } = project.annotations('show');
  expect(names(project)).toEqual(['voices', 'faces', 'costumes', 'people', 'shots']);
  expect(links.map(({ voice, face }) => `${voice} ${face}`)).toEqual(['voice-1 face-1', 'voice-2 face-2']);
  expect(people).toHaveLength(3);
  expect(tracks[4].layout).toBe('packed');
  expect(labels.some(({ trackId }) => trackId === tracks[4].id)).toBe(false);
  expect(project.undo()).toBeNull();
});

test('a person has one colour in every track, and nobody else has it', () => {
  const project = newProject();
  project.saveFindings('show', wholeAnalysis());
  const { labels } = project.annotations('show');
  const groupedBy = (field) =>
    [...Map.groupBy(labels, (each) => each[field]).values()].map((all) => all.map(({ text }) => text));
  expect(groupedBy('personId')).toEqual([
    ['voice-1', 'face-1', 'costume-1', 'person-1'],
    ['voice-2', 'face-2', 'costume-2', 'person-2'],
    ['face-3', 'costume-3', 'person-3'],
  ]);
  expect(groupedBy('colour')).toEqual(groupedBy('personId'));
});

test('the first nine labels get keys', () => {
  const project = newProject();
  project.saveFindings('show', [foundTrack('voices', [...'abcdefghij'])]);
  expect(project.annotations('show').labels.map(({ key }) => key)).toEqual([...'123456789', null]);
});

test('an edited track stays, and every later pass takes the one place beside it', () => {
  const project = newProject();
  project.saveFindings('show', wholeAnalysis());
  const [first, second] = project.annotations('show').segments;
  apply(project, removed('segments', first));
  project.saveFindings('show', wholeAnalysis());
  project.saveFindings('show', wholeAnalysis());
  expect(names(project)).toEqual(['voices', 'voices-2', 'faces', 'costumes', 'people', 'shots']);
  expect(project.annotations('show').segments[0]).toEqual(second);
  expect(project.firstPass(first.trackId)).toEqual([first, second]);
});

test('a rejected link does not come back', () => {
  const project = newProject();
  project.saveFindings('show', wholeAnalysis());
  apply(project, removed('links', project.annotations('show').links[0]));
  project.saveFindings('show', wholeAnalysis());
  expect(project.annotations('show').links.map(({ voice }) => voice)).toEqual(['voice-2']);
});

test('a voice recoloured while the faces were being found gives its colour to its face', () => {
  const project = newProject();
  const [shots, faces, costumes, voices, people] = wholeAnalysis();
  project.saveFindings('show', [voices]);
  apply(project, changed('labels', label(project, 'voice-2'), { colour: 0 }));
  project.saveFindings('show', [shots, faces, costumes, people]);
  expect(['face-2', 'face-1', 'voice-1'].map((text) => label(project, text).colour)).toEqual([0, 1, 1]);
});

test('links go when the labels that they name are replaced', () => {
  const project = newProject();
  project.saveFindings('show', wholeAnalysis());
  project.saveFindings('show', [foundTrack('voices', ['voice-1'])]);
  expect(project.annotations('show').links).toEqual([]);
});

test('the first pass and its evidence come back with a deleted track, even after another analysis', () => {
  const project = newProject();
  const embedding = new Float32Array([9, 0.6, -0.8]).subarray(1);
  const view = { time: 5, x: 0.1, y: 0.2, width: 0.3, height: 0.4 };
  const found = foundTrack('faces', ['face-1'], { embedding, view, boxes: [view] });
  const [track] = project.saveFindings('show', [found]);
  const { segments, labels } = project.annotations('show');
  apply(project, removed('segments', segments[0]), removed('labels', labels[0]), removed('tracks', track));
  project.saveFindings('show', [found]);
  project.undo();
  expect(names(project)).toEqual(['faces', 'faces-2']);
  expect(project.firstPass(track.id)).toEqual(segments);
  expect(project.evidence(track.id)).toEqual([{ segmentId: segments[0].id, embedding, view }]);
});

test('findings are saved whole or not at all', () => {
  const project = newProject();
  const broken = foundTrack('faces', ['face-1'], { end: -1 });
  expect(() => project.saveFindings('show', [foundTrack('voices', ['voice-1']), broken])).toThrow();
  expect(names(project)).toEqual([]);
});

test('association is given the evidence of untouched tracks, and may replace no other', () => {
  const project = newProject();
  const [embedding, signal] = [Float32Array.of(0.6, 0.8), { data: Float32Array.of(1, 2, 3), width: 1 }];
  const [{ id }] = project.saveFindings('show', [{ ...foundTrack('voices', ['a'], { embedding }), signal }]);
  expect(project.indexes('show')).toMatchObject({
    voices: { signal, segments: [{ label: 'a', embedding }], replaces: { name: 'voices' } },
    faces: null,
  });
  expect(project.isReplaceable('show', id)).toBe(true);
  apply(project, changed('segments', project.annotations('show').segments[0], { label: 'b' }));
  expect(project.indexes('show').voices).toMatchObject({ signal, segments: [{ label: 'b' }], replaces: null });
  expect(project.isReplaceable('show', id)).toBe(false);
});

test('a found curve is replaced by the next pass, unless someone has changed it', () => {
  const project = newProject();
  const pass = (...values) => [{ ...foundTrack('other', []), name: 'arousal', curve: { step: 40_000, values } }];
  const curves = () => project.tracks('show').map(({ name, curve }) => [name, curve.values]);
  project.saveFindings('show', pass(0, 1));
  const [track] = project.saveFindings('show', pass(0.25, 0.5));
  expect(curves()).toEqual([['arousal', [0.25, 0.5]]]);
  apply(project, changed('tracks', track, { curve: { step: 40_000, values: [1, 1] } }));
  project.saveFindings('show', pass(0, 0));
  expect(curves()).toEqual([
    ['arousal', [1, 1]],
    ['arousal-2', [0, 0]],
  ]);
});
