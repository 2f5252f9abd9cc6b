import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { answerDialogs, dropFiles, expect, here, playerIsReady, press, projectWithSample, test } from './workbench.ts';

test('the export dialog writes clips and boxes', async ({ launch }) => {
  const launched = await launch();
  const { page } = launched;
  await dropFiles(page, projectWithSample());
  await playerIsReady(page);
  const boxes = [{ time: 0, x: 0, y: 0, width: 0.5, height: 0.5 }];
  const tracks = [{ name: 'faces', role: 'faces', segments: [{ begin: 0, end: 1e6, label: 'Ana', boxes }] }];
  writeFileSync(
    here('in.json'),
    JSON.stringify({ format: 'castline', version: 1, recordings: [{ id: 'quiz', tracks }] }),
  );
  await dropFiles(page, [here('in.json')]);
  await expect(page.getByText(/^Imported 1 segment /)).toBeVisible();

  const dialog = page.getByRole('dialog');
  for (const format of ['clips', 'mot']) {
    await answerDialogs(launched, here(format));
    await press(page, 'Control+e');
    await dialog.getByRole('combobox').selectOption(format);
    await dialog.getByRole('button', { name: 'Export…' }).click();
    await expect(page.getByText(`Exported to ${here(format)}.`)).toBeVisible();
  }
  await expect(dialog).toContainText('1 is "Ana"');
  expect(readdirSync(here('clips'))).toEqual(['0001_quiz_Ana.wav', 'manifest.csv']);
  expect(readFileSync(here('mot'), 'utf8')).toMatch(/^1,1,1.00,1.00,.*\n2,1,/);
});
