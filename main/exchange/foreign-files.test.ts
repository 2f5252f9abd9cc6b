import { execFileSync, spawnSync } from 'node:child_process';
import { lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { newProject, scratchFolder } from '../store/project.fixture.ts';
import { newDraft } from './draft.ts';
import { exportFile } from './export-file.ts';
import { importFile } from './import-file.ts';
import { writeWhole } from './write-whole.ts';

const onPosix = test.skipIf(process.platform === 'win32');

async function setUp() {
  const project = newProject();
  const at = (name) => join(dirname(project.path), name);
  writeFileSync(at('show.csv'), 'begin,end,label,checked\n1,2,Ana,true\n');
  await importFile(at('show.csv'), () => project);
  return { project, at };
}

onPosix('a pipe is neither read as annotations nor replaced by an export', async () => {
  const { project, at } = await setUp();
  execFileSync('mkfifo', [at('pipe.csv')]);
  await expect(importFile(at('pipe.csv'), () => project)).rejects.toThrow('pipe.csv is not an ordinary file.');
  await expect(exportFile(project, {}, at('pipe.csv'))).rejects.toThrow('it is not an ordinary file');
  expect(lstatSync(at('pipe.csv')).isFIFO()).toBe(true);
});

onPosix('the UEM beside an export does not follow a link out of the folder', async () => {
  const { project, at } = await setUp();
  const victim = join(scratchFolder(), 'thesis.txt');
  writeFileSync(victim, 'years of work');
  symlinkSync(victim, at('out.uem'));
  await expect(exportFile(project, { checked: true }, at('out.csv'))).rejects.toThrow('out.uem is a link');
  expect(readFileSync(victim, 'utf8')).toBe('years of work');
});

test('the UEM beside an export replaces another only along with that export', async () => {
  const { project, at } = await setUp();
  writeFileSync(at('out.uem'), 'show 1 0 60\n');
  await expect(exportFile(project, { checked: true }, at('out.csv'))).rejects.toThrow('out.uem would be replaced');
  expect(readFileSync(at('out.uem'), 'utf8')).toBe('show 1 0 60\n');
  writeFileSync(at('out.csv'), 'an earlier export');
  await exportFile(project, { checked: true }, at('out.csv'));
  await exportFile(project, { checked: true }, at('out.tsv'));
  expect(readFileSync(at('out.uem'), 'utf8')).not.toBe('show 1 0 60\n');
});

test('writing clears away the drafts of dead processes, and no others', async () => {
  const folder = scratchFolder();
  const living = newDraft(folder);
  const dead = living.replace(`-${process.pid}-`, `-${spawnSync(process.execPath, ['--version']).pid}-`);
  const foreign = basename(dead).replace(/-\w{8}-/, '-00000000-');
  for (const path of [living, dead, join(folder, foreign)]) mkdirSync(path);
  await writeWhole(join(folder, 'out.csv'), '');
  expect(readdirSync(folder).sort()).toEqual([basename(living), foreign, 'out.csv'].sort());
});
