import type { Page } from '@playwright/test';
import { SECONDS } from './programme.ts';

/** Resolves, by the page's clock, once the long recording's lanes, waveform and first frame have been painted. */
export function whenShown(page: Page, length = SECONDS): Promise<number> {
  return page.evaluate(async (seconds) => {
    const isShown = (): boolean => {
      const [video, wave] = [document.querySelector('video'), document.querySelector('.waveform-page:not([hidden])')];
      const hasWave = wave?.firstElementChild?.shadowRoot?.querySelector('canvas');
      const hasPicture = video && video.duration > seconds - 1 && video.readyState >= video.HAVE_CURRENT_DATA;
      return Boolean(hasWave && hasPicture && document.querySelector('.lane-name'));
    };
    do await new Promise(requestAnimationFrame);
    while (!isShown());
    await new Promise(requestAnimationFrame);
    await new Promise((painted) => setTimeout(painted));
    return performance.now();
  }, length);
}

/** Milliseconds from a click on the long recording in the library until it is shown. */
export async function timeOpening(page: Page): Promise<number> {
  const row = (name: string): Promise<void> => page.getByRole('gridcell', { name, exact: true }).click();
  await row('quiz');
  await page.waitForFunction((seconds) => document.querySelector('video')!.duration < seconds / 2, SECONDS);
  await page.waitForTimeout(500);
  const clicked = await page.evaluateHandle(() => ({
    time: new Promise<number>((heard) => addEventListener('pointerup', (event) => heard(event.timeStamp))),
  }));
  await row('long');
  return (await whenShown(page)) - (await clicked.evaluate(({ time }) => time));
}
