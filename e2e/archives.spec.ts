import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, relative } from 'node:path';
import { expect, test } from '@playwright/test';
import { makeRecording } from '#main/media/recordings.fixture.ts';
import { openProject } from '#main/store/project.ts';
import { here } from './workbench.ts';

const root = join(import.meta.dirname, '..');
const page = readFileSync(join(root, 'docs/archives.md'), 'utf8');
const blocks = Array.from(page.matchAll(/```sh\n(.*?)```/gs), ([, block]) => block);
const documented = (start) => blocks.find((block) => block.startsWith(start));
const GOOD = ['archive/2019/news.wav', 'archive/2020/news.wav', "archive/l'été $1/-a #2.wav"];

function shell(script, variables = {}) {
  const PATH = here('bin') + delimiter + process.env.PATH;
  const own = { HF_HUB_OFFLINE: '1', CASTLINE_MODELS: here('models'), CASTLINE_CACHE: here('cache') };
  const env = { ...process.env, ...own, PATH, PARALLEL_HOME: here('bin'), ...variables };
  return spawnSync('bash', ['-c', script], { cwd: here(), env, encoding: 'utf8' });
}

function merged() {
  const { status, stderr } = shell(documented('find parts'));
  expect(status, stderr).toBe(0);
  const project = openProject(here('archive.castline'));
  const listed = project
    .recordings()
    .map(({ id, media, missing }) => [
      id,
      relative(here(), media.path),
      missing,
      project.tracks(id).map(({ name }) => name),
    ]);
  project.close();
  return listed;
}

const WHOLE = ['news', 'news-2', '-a #2'].map((id, n) => [id, GOOD[n], false, ['voices', 'people']]);

test.beforeEach(() => {
  test.skip(process.platform === 'win32', 'It needs a POSIX shell.');
  mkdirSync(here('bin'), { recursive: true });
  symlinkSync(join(root, 'main/cli/launch.js'), here('bin/castline'));
  GOOD.forEach((path, n) => {
    mkdirSync(dirname(here(path)), { recursive: true });
    makeRecording(here(path), { seconds: 1 + n, picture: null });
  });
  writeFileSync(here('archive/cut.mp4'), 'no film');
  shell(documented('find archive'));
});

test("the manual's GNU parallel commands give one project, in spite of namesakes and a bad file", () => {
  test.skip(Boolean(spawnSync('parallel', ['--version']).error), 'GNU parallel is not installed.');
  const { status, stderr } = shell(documented('parallel'));
  expect([status, stderr]).toEqual([1, expect.stringContaining('cut.mp4')]);
  expect(merged()).toEqual(WHOLE);
  expect(merged()).toEqual(WHOLE);
});

test("the manual's Slurm script does the task that its variables name", () => {
  const statuses = ['1', '2', '3', '4'].map(
    (task) => shell(documented('#!/bin/bash'), { SLURM_ARRAY_TASK_ID: task, SLURM_CPUS_PER_TASK: '2' }).status,
  );
  expect(statuses).toEqual([0, 0, 1, 0]);
  expect(merged()).toEqual(WHOLE);
});
