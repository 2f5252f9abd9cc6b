import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { launchApp } from '../../scripts/launch-app.ts';
import { FRAME } from './compare.ts';
import type { Exports, TimedBox } from './exports.ts';
import { ffmpeg, words } from './make.ts';

/** Cuts of the sample, in seconds: one before any change of size or gap, and two after. */
const CUTS = [2.68, 12.6, 18.52];
/** The frame on either side of each cut, allowing it to be one frame out. */
const TIMES = CUTS.flatMap((cut) => [cut - 1.05 * FRAME, cut + 1.05 * FRAME]);
const SMALL = words('-frames:v 1 -s 32x18 -sws_flags area -pix_fmt gray -f rawvideo -');

export interface Watched {
  /** The greatest mean difference in grey level, from 0 to 255, between the screen and the master's frame. */
  readonly difference: number;
  /** The screen's width over its height. */
  readonly aspect: number;
  /** The boxes drawn, measured against the video element. */
  readonly boxes: readonly TimedBox[];
}

export function wantedFrames(master: string): Buffer[] {
  return TIMES.map((time) => ffmpeg(['-ss', `${(Math.floor(time / FRAME) - 0.5) * FRAME}`, '-i', master, ...SMALL]));
}

/** Opens the project in the real window, and leaves a screenshot of each place beside it. */
export async function watchInPlayer(
  { project }: Exports,
  lead: number,
  wanted: readonly Buffer[],
  folder: string,
): Promise<Watched> {
  const { app, page } = await launchApp(folder, { paths: [project] });
  try {
    await expect(page.getByRole('button', { name: 'Play or pause' })).toBeEnabled({ timeout: 90_000 });
    const video = page.locator('video');
    const screen = (await video.boundingBox())!;
    const boxes: TimedBox[] = [];
    let difference = 0;
    for (const [n, time] of TIMES.entries()) {
      await showFrame(page, lead + time);
      await page.screenshot({ clip: screen, path: join(folder, `${n}.png`) });
      const shown = ffmpeg(['-i', '-', ...SMALL], await bareScreenshot(page));
      const total = shown.reduce((sum, level, pixel) => sum + Math.abs(level - wanted[n][pixel]), 0);
      difference = Math.max(difference, total / shown.length);
      for (const drawn of await page.locator('.box').all()) {
        const { x, y, width, height } = (await drawn.boundingBox())!;
        const [left, top] = [(x - screen.x) / screen.width, (y - screen.y) / screen.height];
        boxes.push({ time, x: left, y: top, width: width / screen.width, height: height / screen.height });
      }
    }
    return { difference, aspect: screen.width / screen.height, boxes };
  } finally {
    await app.close();
  }
}

async function bareScreenshot(page: Page): Promise<Buffer> {
  const setOpacity = (opacity: string): Promise<string> =>
    page.locator('.boxes').evaluate(({ style }, value) => (style.opacity = value), opacity);
  await setOpacity('0');
  const picture = await page.locator('video').screenshot();
  await setOpacity('');
  return picture;
}

async function showFrame(page: Page, time: number): Promise<void> {
  await page.keyboard.press('g');
  await page.keyboard.type(time.toFixed(3));
  await page.keyboard.press('Enter');
  await page.waitForFunction((wanted) => {
    const { seeking, currentTime } = document.querySelector('video')!;
    return !seeking && Math.abs(currentTime - wanted) < 0.01;
  }, time);
  // The compositor tells of the new frame, and the boxes follow, a screen frame or two after the seek.
  await page.waitForTimeout(150);
}
