import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contentsOf } from '#app/annotation/contents.ts';
import { reword } from '#app/annotation/label-edits.ts';
import { foundTrack, mediaAt, newProject, opened, scratchFolder } from './project.fixture.ts';

test('suggestions follow a name through renaming by another process, and through undo', () => {
  const project = newProject();
  project.addRecording(mediaAt(join(scratchFolder(), 'later.mp4')));
  const found = foundTrack('voices', ['voice-1'], { embedding: Float32Array.of(1, 0) });
  const origin = { ...found.origin, models: ['model'], settings: { sameVoice: 0.5 } };
  for (const id of ['show', 'later']) project.saveFindings(id, [{ ...found, origin }]);
  const name = (by, text) =>
    by.apply({ name: 'Name', recordingId: 'show', changes: reword(contentsOf(by.annotations('show')), () => text) });
  const suggested = () => project.recognitions('later').map((each) => each.name);

  expect(suggested()).toEqual([]);
  name(project, 'Ana');
  expect(suggested()).toEqual(['Ana']);
  name(opened(project.path), 'Anna');
  expect(suggested()).toEqual(['Anna']);
  project.undo();
  expect(suggested()).toEqual(['Ana']);
});
