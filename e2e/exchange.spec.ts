import { readFileSync, writeFileSync } from 'node:fs';
import { DIALOGUE } from '#app/formats/eaf/eaf.fixture.ts';
import {
  answerDialogs,
  dropFiles,
  expect,
  here,
  playerIsReady,
  press,
  projectWithFirstPass,
  projectWithSample,
  runCommand,
  stored,
  storedSpans,
  test,
} from './workbench.ts';

test('a dropped file joins the open recording, exports with what was resolved, and is undone', async ({ launch }) => {
  const launched = await launch();
  const { page } = launched;
  await dropFiles(page, projectWithSample());
  await playerIsReady(page);

  writeFileSync(here('bad.csv'), 'begin,end,label\n1,soon,Ana\n');
  await dropFiles(page, [here('bad.csv')]);
  await expect(page.getByRole('alert')).toContainText('line 2: "soon" is not a time');
  await page.getByRole('button', { name: 'Dismiss' }).click();

  writeFileSync(here('truth.csv'), 'Start;End;Speaker\n1,5;4;Ana B\n4;9;Ben\n');
  await dropFiles(page, [here('truth.csv')]);
  await expect(page.getByText('Imported 2 segments from truth.csv into quiz, as voices.')).toBeVisible();
  expect(storedSpans()).toEqual(['1.5-4 Ana B', '4-9 Ben']);

  await answerDialogs(launched, here('out.mdtm'));
  await press(page, 'Control+e');
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('radio', { name: 'The project' }).check();
  await dialog.getByRole('combobox').selectOption('mdtm');
  await dialog.getByRole('button', { name: 'Export…' }).click();
  await expect(dialog).toContainText('"Ana B" is written as "Ana_B"');
  expect(readFileSync(here('out.mdtm'), 'utf8')).toContain('quiz 1 1.500 2.500 speaker NA unknown Ana_B\n');
  await dialog.getByRole('button', { name: 'Close' }).click();

  await press(page, 'Control+z');
  await expect.poll(() => stored().tracks).toEqual([]);
});

test('with no project open, a chosen file starts one, with no media', async ({ launch }) => {
  const launched = await launch();
  const { page } = launched;
  await page.getByRole('button', { name: 'Try the sample' }).waitFor();
  writeFileSync(here('talk.vtt'), 'WEBVTT\n\n00:01.000 --> 00:05.000\n<v Ana>Hello\n');
  await answerDialogs(launched, here('talk.vtt'));
  await runCommand(page, 'Import annotations');
  await expect(page.getByText(/^Imported 1 segment /)).toBeVisible();
  expect(stored('talk', here('Documents/Castline/talk.castline')).segments).toMatchObject([
    { label: 'Ana', note: 'Hello' },
  ]);

  await press(page, 'Control+z');
  await expect(page.getByText('This project has no recordings yet')).toBeVisible();
  await press(page, 'Control+Shift+Z');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('talk / talk');
  await expect(page.locator('[data-column=label]').first()).toHaveText('Ana');
});

test("an ELAN annotation's translation follows it, in the same step of undo", async ({ launch }) => {
  const project = await projectWithFirstPass();
  writeFileSync(here('quiz.eaf'), DIALOGUE.replace('talk.mp4', 'quiz.mp4'));
  const { page } = await launch({ paths: [project] });
  await playerIsReady(page);
  await dropFiles(page, [here('quiz.eaf')]);
  await expect.poll(storedSpans).toContain('11-13 les chiens aboient');
  await press(page, 'Control+f');
  await page.getByRole('combobox', { name: 'Where to look' }).selectOption('recording');
  await page.getByRole('textbox', { name: 'Find', exact: true }).fill('dogs bark');
  await page.getByRole('grid', { name: 'Segments' }).getByText('dogs bark').click();
  await page.locator('#timeline').focus();
  await press(page, 'ArrowLeft');
  await expect.poll(storedSpans).toContain('10.99-13 les chiens aboient');
  await press(page, 'Control+z');
  await expect.poll(storedSpans).toEqual(expect.arrayContaining(['11-13 dogs bark', '11-13 les chiens aboient']));
});
