import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ElectronApplication, Page } from '@playwright/test';
import { MOST_HITS } from '#app/api.ts';
import { launchApp } from '../../scripts/launch-app.ts';
import { percentile, reported, under, type Figure } from '../figure.ts';
import { archiveInputs, RARE_LABEL, RECORDINGS, SECONDS } from './archive-inputs.ts';
import { whenShown } from './opening.ts';
import { WINDOW } from './window.ts';

const [TARGET_MS, TRIALS] = [1000, 5];
const FULL_TABLE = `The first ${MOST_HITS.toLocaleString('en')} in the project`;
/** What is typed, and what then stands under the table. */
const SEARCHES = {
  'one segment': [RARE_LABEL.toLowerCase(), '1 in the project'],
  'a label in every recording': ['face-3', FULL_TABLE],
  'three segments in four': ['o', FULL_TABLE],
};

export async function measureArchive(): Promise<Figure[]> {
  const inputs = await archiveInputs();
  const home = join(inputs, 'home');
  rmSync(home, { recursive: true, force: true });
  const { app, page, errors } = await launchApp(home, { size: WINDOW, env: { CASTLINE_CACHE: join(inputs, 'cache') } });
  const figures: Figure[] = [];

  async function trials(name: string, time: () => Promise<number>): Promise<void> {
    const times: number[] = [];
    const costs: number[] = [];
    while (times.length < TRIALS) {
      const before = await processorSeconds(app);
      times.push(await time());
      costs.push(1000 * ((await processorSeconds(app)) - before));
    }
    const title = `${RECORDINGS} recordings: ${name}`;
    figures.push(
      under(`${title}, median of ${TRIALS} (ms)`, percentile(times, 50), TARGET_MS),
      under(`${title}, slowest (ms)`, Math.max(...times), TARGET_MS),
      reported(`${title}, processor time, median (ms)`, percentile(costs, 50)),
    );
  }

  try {
    await app.evaluate(
      ({ dialog }, path) => void (dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] })),
      join(inputs, 'archive.castline'),
    );
    await trials('opening', () => timeProjectOpening(page));
    await page.keyboard.press('Control+f');
    await page.getByLabel('Where to look').selectOption('project');
    for (const [name, [text, foot]] of Object.entries(SEARCHES)) {
      await trials(`finding ${name}`, () => timeSearch(page, text, foot));
    }
  } finally {
    await app.close();
  }
  if (errors.length > 0) throw new Error(errors.join('\n'));
  return figures;
}

/** Of all the app's processes. Unlike a wait, it hardly grows on a busy machine. A trial's includes clearing the last. */
async function processorSeconds(app: ElectronApplication): Promise<number> {
  const metrics = await app.evaluate((electron) => electron.app.getAppMetrics());
  return metrics.reduce((sum, { cpu }) => sum + cpu.cumulativeCPUUsage!, 0);
}

/** From the key that opens the project until its library is listed and its first recording is shown. */
async function timeProjectOpening(page: Page): Promise<number> {
  await page.evaluate(() => Reflect.get(window, 'castline').request('closeProject'));
  await page.getByRole('button', { name: 'Try the sample' }).waitFor();
  const began = await page.evaluate(() => performance.now());
  await page.keyboard.press('Control+Shift+O');
  const shown = await whenShown(page, SECONDS);
  await page.getByRole('gridcell', { name: 'episode-2', exact: true }).waitFor();
  return shown - began;
}

/** From the text's arrival in the field, so with the pause that the window allows for typing, until the hits are painted. */
async function timeSearch(page: Page, text: string, foot: string): Promise<number> {
  await page.locator('#find').fill('');
  await page.getByText('Type above to search every recording.').waitFor();
  const began = await page.evaluate(() => performance.now());
  await page.keyboard.insertText(text);
  const painted = await page.waitForFunction(async (expected) => {
    while (document.querySelector('.panel-foot')?.textContent !== expected) await new Promise(requestAnimationFrame);
    await new Promise((done) => setTimeout(done));
    return performance.now();
  }, foot);
  return (await painted.jsonValue()) - began;
}
