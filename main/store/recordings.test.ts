import { mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { mediaAt, newProject, opened, scratchFolder, wholeAnalysis } from './project.fixture.ts';

test('a file is one recording wherever it moves, and another file of its name is another', () => {
  const project = newProject();
  expect(project.addRecording(mediaAt('/a/ep.1.mp4', 'first')).id).toBe('ep.1');
  expect(project.addRecording(mediaAt('/b/ep.1.wav', 'second')).id).toBe('ep.1-2');
  expect(project.addRecording(mediaAt('/c/moved.mp4', 'first'))).toEqual({
    id: 'ep.1',
    media: mediaAt('/c/moved.mp4', 'first'),
  });
  expect(project.recordings().map(({ id }) => id)).toEqual(['show', 'ep.1', 'ep.1-2']);
});

test('a recording whose file was overwritten is missing, and does not pass for the new one', () => {
  const project = newProject();
  const { path } = project.recording('show').media;
  writeFileSync(path, '');
  project.addRecording(mediaAt(path, 'recut'));
  expect(project.recordings().map(({ id, missing }) => [id, missing])).toEqual([
    ['show', true],
    ['show-2', false],
  ]);
});

test('a recording known from its annotations alone takes the media of its name', () => {
  const project = newProject();
  new Database(project.path).exec("INSERT INTO recordings (id) VALUES ('talk')").close();
  expect(project.recordings()[1]).toMatchObject({ id: 'talk', media: null, missing: false });
  expect(project.addRecording(mediaAt('/a/talk.wav'))).toEqual({ id: 'talk', media: mediaAt('/a/talk.wav') });
});

test('a closed project is one file, and moves with its media', () => {
  const folder = join(scratchFolder(), 'before');
  mkdirSync(folder);
  writeFileSync(join(folder, 'show.mp4'), '');
  const project = opened(join(folder, 'p.castline'));
  project.addRecording(mediaAt(join(folder, 'show.mp4')));
  project.saveFindings('show', wholeAnalysis());
  project.close();
  expect(readdirSync(folder).sort()).toEqual(['p.castline', 'show.mp4']);

  const moved = join(dirname(folder), 'after');
  renameSync(folder, moved);
  expect(opened(join(moved, 'p.castline')).recordings()).toMatchObject([
    { media: { path: join(moved, 'show.mp4') }, missing: false, analysed: true, segments: 12 },
  ]);
});
