import { copyFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { contentsOf } from '#app/annotation/contents.ts';
import { drawCurve } from '#app/annotation/curve-edits.ts';
import { drawnOn } from '#app/annotation/ratings.ts';
import { exportFile } from '../exchange/export-file.ts';
import { importFile } from '../exchange/import-file.ts';
import { mergeProjects } from './merge/merge.ts';
import { foundTrack, newProject, opened } from './project.fixture.ts';

const beside = (project, name) => join(dirname(project.path), name);

function draw(project, first, values, continues = false) {
  const contents = contentsOf(project.annotations('show'));
  const changes = drawCurve(contents, contents.tracks[0], { first, values });
  project.apply({ name: 'Rate affect', recordingId: 'show', changes, continues });
}

function curves(project) {
  const contents = contentsOf(project.annotations('show'));
  const rated = (track) => [...drawnOn(contents, track).samples.entries()].filter(([, value]) => !Number.isNaN(value));
  return contents.tracks.map((track) => `${track.name} ${track.curve.range} ${rated(track).join(' ')}`);
}

async function rated() {
  const project = newProject();
  writeFileSync(beside(project, 'show.csv'), 'time,valence\n0,2\n0.1,8\n');
  const { summary } = await importFile(beside(project, 'show.csv'), () => project);
  expect(summary).toBe('Imported 1 curve from show.csv into show, as valence.');
  return project;
}

test('a rating that runs on over several pieces is one step of undo', async () => {
  const project = await rated();
  draw(project, 49, [3]);
  draw(project, 50, [4], true);
  draw(project, 51, [5], true);
  project.undo();
  expect(curves(project)).toEqual(['valence 1,9 0,2 1,8']);
  project.redo();
  expect(curves(project)).toEqual(['valence 1,9 0,2 1,8 49,3 50,4 51,5']);
});

test('a machine’s curve that someone has drawn on is kept by the next pass', () => {
  const project = newProject();
  const pass = [{ ...foundTrack('other', []), name: 'arousal', curve: { step: 10, values: [0, 0], range: [0, 2] } }];
  project.saveFindings('show', pass);
  draw(project, 1, [2]);
  project.saveFindings('show', pass);
  expect(curves(project)).toEqual(['arousal 0,2 1,2', 'arousal-2 0,2 ']);
});

test('merging keeps both versions of a curve that differs, and one of a curve that does not', async () => {
  const project = await rated();
  project.close();
  const [same, other, output] = ['same', 'other', 'all'].map((name) => beside(project, `${name}.castline`));
  for (const copy of [same, other]) copyFileSync(project.path, copy);
  const changed = opened(other);
  draw(changed, 1, [7]);
  changed.close();
  mergeProjects([project.path, same, other], output);
  expect(curves(opened(output))).toEqual(['valence 1,9 0,2 1,8', 'valence-2 1,9 0,2 1,7']);
});

test.each(['json', 'csv'])('curves go from one project to another as %s', async (extension) => {
  const [from, to] = [await rated(), newProject()];
  draw(from, 120, [9]);
  await exportFile(from, {}, beside(from, `out.${extension}`));
  await importFile(beside(from, `out.${extension}`), () => to);
  expect(curves(to)).toEqual(['valence 1,9 0,2 1,8 120,9']);
});
