// Follows docs/first-steps.md in the real window, and takes the manual's pictures on the way.
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { launchApp } from './launch-app.ts';
import { outputOf } from './output-of.ts';
import { runScript } from './steps.ts';

const ROOT = join(import.meta.dirname, '..');
const NAMES = ['Host', 'Player 1', 'Player 2', 'Scorer'];
/** Milliseconds for thumbnails and the player's frame to arrive. */
const SETTLING = 1500;
const ANALYSIS_PATIENCE = 180_000;

async function picture(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLING);
  await page.screenshot({ path: join(ROOT, 'docs', `${name}.png`) });
}

async function enter(page: Page, key: string, text: string): Promise<void> {
  await page.keyboard.press(key);
  await page.getByRole('dialog').waitFor();
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

async function inWindow(home: string, paths: string[], visit: (page: Page) => Promise<void>): Promise<void> {
  const { app, page } = await launchApp(home, { paths, size: [1440, 900] });
  try {
    await enter(page, 'Control+k', 'dark theme');
    await visit(page);
  } finally {
    await app.close();
  }
}

async function firstSteps(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'Try the sample' }).click();
  await page.getByRole('gridcell', { name: 'Analysed' }).waitFor({ timeout: ANALYSIS_PATIENCE });

  await page.keyboard.press('Control+2');
  for (const [place, name] of NAMES.entries()) {
    const card = page.getByRole('article', { name: `Person ${place + 1}` });
    await card.getByTitle('Name this person').click();
    await page.keyboard.type(name);
    await page.keyboard.press('Enter');
    await page.getByRole('article', { name }).waitFor();
  }
  await enter(page, 'g', '21');
  await picture(page, 'people');

  await page.keyboard.press('Control+4');
  await page.locator('#timeline').focus();
  await enter(page, 'g', '0');
  for (const key of ['Tab', 'c', 'c', 'c', 'k']) await page.keyboard.press(key);
  await enter(page, 'g', '21');
  await picture(page, 'workbench');

  await page.keyboard.press('Control+e');
  await picture(page, 'export');
}

async function firstQuestion(page: Page): Promise<void> {
  await page.getByRole('gridcell', { name: 'Analysed' }).waitFor();
  await page.keyboard.press('Control+1');
  await page.locator('.question').waitFor();
  await picture(page, 'review');
}

await runScript(async () => {
  using home = mkdtempDisposableSync(join(tmpdir(), 'castline-pictures-'));
  await inWindow(home.path, [], firstSteps);
  // Asking for one speaker too many gives review something to ask.
  const project = join(home.path, 'Quiz.castline');
  outputOf(process.execPath, [
    join(ROOT, 'main/cli/launch.js'),
    'analyse',
    join(ROOT, 'resources/sample/quiz.mp4'),
    '-p',
    project,
    '--speakers',
    '4',
  ]);
  await inWindow(home.path, [project], firstQuestion);
});
