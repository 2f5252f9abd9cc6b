import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { importFile } from '#main/exchange/import-file.ts';
import { openProject } from '#main/store/project.ts';
import { makeRecording } from '#main/media/recordings.fixture.ts';
import {
  allSaved,
  answerDialogs,
  expect,
  here,
  newProject,
  playerIsReady,
  press,
  projectWithFirstPass,
  runCommand,
  stored,
  storedSpans,
  test,
  typeAndEnter,
} from './workbench.ts';

test('a new project takes a folder, sorts it, analyses it all, and is offered again', async ({ launch }) => {
  const launched = await launch();
  const { page } = launched;
  mkdirSync(here('tapes'));
  makeRecording(here('tapes/ep10.wav'), { seconds: 2 });
  makeRecording(here('tapes/ep2.mp4'), { seconds: 5, sounds: [] });
  await answerDialogs(launched, here('study'));
  await press(page, 'Control+n');
  await expect(page.getByText('This project has no recordings yet')).toBeVisible();
  await answerDialogs(launched, here('tapes'));
  await page.getByRole('button', { name: 'Add a folder…' }).click();

  const table = page.getByRole('grid', { name: 'Recordings' });
  await expect(table.locator('[data-column=name]')).toHaveText(['ep2', 'ep10']);
  await table.getByRole('button', { name: 'Length' }).click();
  await expect(table.locator('[data-column=name]')).toHaveText(['ep10', 'ep2']);
  await page.getByRole('button', { name: 'Analyse 2' }).click();
  await expect(table.locator('[data-column=state]')).toHaveText(['Analysed', 'Analysed'], { timeout: 120_000 });
  await table.getByText('ep10').click();
  await expect(page.getByRole('img', { name: 'Sound only' })).toBeVisible();

  await runCommand(page, 'close project');
  await page.getByRole('button', { name: /^study/ }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('study / ep10');
});

test('the library is filtered by name, and the next recording is the next one listed', async ({ launch }) => {
  mkdirSync(here(), { recursive: true });
  const rows = ['news1', 'quiz1', 'news2', 'quiz2'].map((id) => `${id},0,1,a`);
  writeFileSync(here('all.csv'), ['recording,begin,end,label', ...rows].join('\n'));
  const project = openProject(newProject());
  await importFile(here('all.csv'), () => project);
  project.close();
  const { page } = await launch({ paths: [project.path] });
  const [table, title] = [page.getByRole('grid', { name: 'Recordings' }), page.getByRole('heading', { level: 1 })];
  await expect(title).toHaveText('p / news1');
  await table.getByRole('button', { name: 'Name' }).click();
  await press(page, 'Control+PageDown');
  await expect(title).toHaveText('p / news2');

  await press(page, 'Control+p');
  await typeAndEnter(page, 'QUIZ');
  await expect(table.locator('[data-column=name]')).toHaveText(['quiz1', 'quiz2']);
  await expect(title).toHaveText('p / quiz1');
  await page.screenshot({ path: '/tmp/scratch/critic/3.png' });
  await press(page, 'Control+PageDown');
  await expect(title).toHaveText('p / quiz2');
  await press(page, 'Control+p', 'Escape');
  await expect(table.locator('[data-column=name]')).toHaveCount(4);
});

test('moved and renamed media are found again', async ({ launch }) => {
  const project = await projectWithFirstPass();
  mkdirSync(here('archive/2019'), { recursive: true });
  renameSync(here('quiz.mp4'), here('archive/2019/tape 7.mp4'));
  const launched = await launch({ paths: [project] });
  await expect(launched.page.getByRole('gridcell', { name: 'Missing' })).toBeVisible();
  await answerDialogs(launched, here('archive'));
  await launched.page.getByRole('button', { name: 'Find moved media…' }).click();
  await playerIsReady(launched.page);
});

test('an edit that cannot be written is shown as such, taken off the screen, and can be tried again', async ({
  launch,
}) => {
  const project = await projectWithFirstPass();
  const { page } = await launch({ paths: [project] });
  await playerIsReady(page);
  const database = new Database(project);
  database.exec(`CREATE TRIGGER full BEFORE INSERT ON journal BEGIN SELECT RAISE(ABORT, 'the disk is full'); END`);
  await press(page, 'Tab', 'k', '2');
  await expect(page.getByRole('alert')).toContainText('“Relabel segment” was not saved. the disk is full');
  await expect(page.getByText('Not saved', { exact: true })).toBeVisible();
  await expect(page.locator('[data-column=label]').first()).toHaveText('voice-1');

  await press(page, 'Delete');
  await expect(page.getByText('An edit is not saved. Try it again or discard it first.')).toBeVisible();
  await runCommand(page, 'close project');
  await expect(page.getByText('This project has an edit that is not saved.')).toBeVisible();

  database.exec('DROP TRIGGER full').close();
  await page.getByRole('button', { name: 'Try again' }).click();
  await allSaved(page);
  await expect(page.locator('[data-column=label]').first()).toHaveText('voice-2');
  expect(storedSpans()[0]).toBe('1-6 voice-2');
});

test('the command analyses while the window edits, and neither loses work', async ({ launch }) => {
  const project = await projectWithFirstPass();
  const { page } = await launch({ paths: [project] });
  await playerIsReady(page);
  await press(page, 'Tab', 'k', 'Alt+ArrowRight');
  await allSaved(page);
  const args = ['analyse', here('quiz.mp4'), '-p', project, '--only', 'voices', '--voice-engine', 'classic'];
  const command = spawn(process.execPath, [join(import.meta.dirname, '../main/cli/launch.js'), ...args], {
    env: { ...process.env, CASTLINE_CACHE: here('cache') },
  });
  const ended = once(command, 'exit');
  let nudges = 1;
  for (; command.exitCode === null; nudges++) await press(page, 'Alt+ArrowRight');
  expect(await ended).toEqual([0, null]);

  await allSaved(page);
  await expect(page.getByRole('button', { name: 'voices-2', exact: true })).toBeAttached();
  expect(stored().segments[0].end).toBe(6e6 + nudges * 10_000);
});
