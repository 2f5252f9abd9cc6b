import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { _electron, type Page } from '@playwright/test';
import type WaveSurfer from 'wavesurfer.js';
import type Regions from 'wavesurfer.js/plugins/regions';
import { toSeconds } from '#app/annotation/time.ts';
import { loadPeaks } from '#main/media/peaks.ts';
import { probeMedia } from '#main/media/probe.ts';
import { electronExecutable } from '../../scripts/electron.ts';
import { frameCosts, type FrameCosts } from './frames.ts';
import { pan } from './hand.ts';
import { programme, SECONDS } from './programme.ts';
import { WINDOW } from './window.ts';

/** How long the peer is given to open. */
export const PATIENCE_MS = 120_000;
/** The stretch that Castline opens on. */
const SECONDS_IN_VIEW = 120;

export interface PeerTimes {
  /** Null if it did not finish. */
  readonly opening: number | null;
  readonly panning: FrameCosts | null;
}

/** Stock wavesurfer.js with its regions plugin, alone in a window of the same Electron. */
export async function measurePeer(inputs: string, panSteps: number): Promise<PeerTimes> {
  const scripts = ['wavesurfer.min.js', 'plugins/regions.min.js'].map(
    (name) => `<script src="${new URL(name, import.meta.resolve('wavesurfer.js'))}"></script>`,
  );
  writeFileSync(join(inputs, 'peer.html'), `<!doctype html>${scripts.join('')}<video></video><div id="wave"></div>`);
  writeFileSync(
    join(inputs, 'peer.cjs'),
    `const { app, BrowserWindow } = require('electron');
    app.whenReady().then(() => new BrowserWindow({ width: ${WINDOW[0]}, height: ${WINDOW[1]} }).loadFile('peer.html'));`,
  );
  const args = [join(inputs, 'peer.cjs'), `--user-data-dir=${join(inputs, 'home/peer')}`];
  const app = await _electron.launch({ executablePath: await electronExecutable(), args });
  try {
    const page = await app.firstWindow();
    await page.waitForLoadState();
    const opening = await timePeerOpening(page, inputs);
    if (opening === null) return { opening, panning: null };
    const { x, y, height } = (await page.locator('#wave').boundingBox())!;
    const panning = await frameCosts(app, () => pan(page, { x: x + 500, y: y + height / 2 }, panSteps));
    if ((await page.locator('#wave .scroll').evaluate(({ scrollLeft }) => scrollLeft)) === 0) {
      throw new Error('wavesurfer.js did not pan.');
    }
    return { opening, panning };
  } finally {
    await app.evaluate((electron) => electron.app.exit()).catch(() => {});
  }
}

/** The peaks and segments are in the page before the clock starts, whereas Castline must read its own from disk. */
async function timePeerOpening(page: Page, inputs: string): Promise<number | null> {
  process.env.CASTLINE_CACHE = join(inputs, 'cache');
  const { values } = await loadPeaks(await probeMedia(join(inputs, 'long.mp4')), 0);
  const spans = programme().flatMap(({ segments }) =>
    segments.map(({ begin, end, label }) => ({ start: toSeconds(begin), end: toSeconds(end), content: label })),
  );
  const given = await page.evaluateHandle(
    (text) => {
      const parsed = JSON.parse(text) as { spans: typeof spans; values: number[] };
      return { spans: parsed.spans, peaks: [Float32Array.from(parsed.values, (value) => value / 32_767)] };
    },
    JSON.stringify({ spans, values: [...values] }),
  );

  const opened = given.evaluate(
    async ({ spans, peaks }, [duration, inView]) => {
      const stock = Reflect.get(window, 'WaveSurfer') as typeof WaveSurfer & { Regions: typeof Regions };
      const start = performance.now();
      const [regions, media] = [stock.Regions.create(), document.querySelector('video')!];
      media.src = 'long.mp4';
      const minPxPerSec = innerWidth / inView;
      const surfer = stock.create({ container: '#wave', media, peaks, duration, minPxPerSec, plugins: [regions] });
      await new Promise((ready) => surfer.once('ready', ready));
      for (const each of spans) regions.addRegion(each);
      // Regions enter the page from timers.
      await new Promise((done) => setTimeout(done));
      do await new Promise(requestAnimationFrame);
      while (media.readyState < media.HAVE_CURRENT_DATA);
      await new Promise((painted) => setTimeout(painted));
      return performance.now() - start;
    },
    [SECONDS, SECONDS_IN_VIEW],
  );
  const opening = await Promise.race([opened, sleep(PATIENCE_MS, null, { ref: false })]);
  // Work that it has put off must not count against its panning.
  if (opening !== null)
    await page.evaluate(() => new Promise((idle) => setTimeout(() => requestIdleCallback(idle), 1000)));
  return opening;
}
