import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { openProject } from '#main/store/project.ts';
import { launchApp, type LaunchedApp } from '../../scripts/launch-app.ts';
import type { Point } from './hand.ts';

export const WINDOW = [1920, 1080] as const;

export interface Window extends LaunchedApp, AsyncDisposable {
  /** How many edits the project file holds. */
  storedEdits(): number;
}

/** The app with default settings, on a fresh copy of the project with one long recording. */
export async function openWindow(inputs: string): Promise<Window> {
  const [home, path] = [join(inputs, 'home'), join(inputs, 'copy.castline')];
  for (const each of [home, `${path}-wal`, `${path}-shm`]) rmSync(each, { recursive: true, force: true });
  copyFileSync(join(inputs, 'one.castline'), path);
  const launched = await launchApp(home, {
    paths: [path],
    size: WINDOW,
    env: { CASTLINE_CACHE: join(inputs, 'cache') },
  });
  await stopKeepingResponses(launched.page);
  return {
    ...launched,
    storedEdits() {
      const project = openProject(path);
      const { length } = project.history();
      project.close();
      return length;
    },
    async [Symbol.asyncDispose]() {
      await launched.app.close();
      if (launched.errors.length > 0) throw new Error(launched.errors.join('\n'));
    },
  };
}

/**
 * Playwright has Chromium's inspector keep a copy of all that a page loads, video included, in the renderer's memory.
 * That is no cost of the app's, and only Playwright's own session can turn it off.
 */
async function stopKeepingResponses(page: Page): Promise<void> {
  await Reflect.get(page, '_connection').toImpl(page).delegate._mainFrameSession._client.send('Network.disable');
}

/** The middle of the first lane. */
export async function onLanes(page: Page): Promise<Point> {
  const [lanes, lane] = await Promise.all(
    ['.lanes > canvas', '.lane-name'].map((css) => page.locator(css).first().boundingBox()),
  );
  return { x: lanes!.x + lanes!.width / 2, y: lane!.y + lane!.height / 2 };
}

/** The first point from the middle of the first lane on at which the pointer takes this shape. */
export async function findCursor(page: Page, cursor: 'pointer' | 'ew-resize'): Promise<Point> {
  const { x: middle, y } = await onLanes(page);
  for (let x = middle; x < WINDOW[0]; x += 2) {
    await page.mouse.move(x, y);
    if ((await page.locator('.lanes > canvas').evaluate(({ style }) => style.cursor)) === cursor) return { x, y };
  }
  throw new Error('The first lane has no segment in view.');
}
