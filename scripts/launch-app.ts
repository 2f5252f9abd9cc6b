import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { electronExecutable } from './electron.ts';

export interface LaunchedApp {
  readonly app: ElectronApplication;
  readonly page: Page;
  /** Errors that the page threw or logged, among them breaches of its content policy. */
  readonly errors: string[];
}

export interface Launch {
  readonly paths?: readonly string[];
  readonly size?: readonly [width: number, height: number];
  readonly env?: Readonly<Record<string, string>>;
  /** A program to start in place of Electron, which passes its arguments on to it. */
  readonly wrapper?: string;
}

/**
 * Starts the built app, or the packaged one that CASTLINE_PACKAGED names, for tests and benchmarks. Its settings,
 * documents and cache all lie in `home`.
 */
export async function launchApp(
  home: string,
  { paths = [], size = [1280, 720], env, wrapper }: Launch = {},
): Promise<LaunchedApp> {
  mkdirSync(join(home, 'Documents'), { recursive: true });
  const packaged = process.env.CASTLINE_PACKAGED;
  const [executablePath, ...source] = packaged
    ? [packaged]
    : [await electronExecutable(), join(import.meta.dirname, '..')];
  const app = await _electron.launch({
    executablePath: wrapper ?? executablePath,
    args: [...source, `--user-data-dir=${join(home, 'settings')}`, '--mute-audio', ...paths],
    env: { ...(process.env as Record<string, string>), CASTLINE_CACHE: join(home, 'cache'), ...env },
    colorScheme: null,
  });
  await app.evaluate((electron, documents) => electron.app.setPath('documents', documents), join(home, 'Documents'));
  const page = await app.firstWindow();
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.waitForSelector('.app');
  await app.evaluate(
    ({ BrowserWindow }, [width, height]) => BrowserWindow.getAllWindows()[0].setContentSize(width, height),
    size,
  );
  return { app, page, errors };
}
