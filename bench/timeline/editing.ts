import type { Page } from '@playwright/test';

/** Relabel, nudge the begin, relabel, and move. */
const KEYS = ['1', 'ArrowLeft', '2', 'Shift+ArrowRight'];
const PAUSE_MS = 120;

/**
 * Edits the selected segment by key. Gives the milliseconds from each key event until the frame that shows the edit
 * has been painted and the status bar says that it is on disk, whichever is later.
 */
export async function timeEdits(page: Page, count: number): Promise<number[]> {
  const watch = await page.evaluateHandle(() => {
    const times: Promise<number>[] = [];
    const status = document.querySelector('.saved')!;
    const stop = new AbortController();
    const onKey = ({ key, timeStamp }: KeyboardEvent): void => {
      if (key === 'Shift') return;
      const painted = new Promise<number>((done) =>
        requestAnimationFrame(() => scheduler.postTask(() => done(performance.now()), { priority: 'user-blocking' })),
      );
      const stored = new Promise<number>((done) => {
        const observer = new MutationObserver(() => {
          if (status.textContent !== 'All changes saved') return;
          observer.disconnect();
          done(performance.now());
        });
        observer.observe(status, { subtree: true, characterData: true, childList: true });
      });
      times.push(Promise.all([painted, stored]).then((ends) => Math.max(...ends) - timeStamp));
    };
    addEventListener('keydown', onKey, { capture: true, signal: stop.signal });
    return { times, stop };
  });
  for (let edit = 0; edit < count; edit++) {
    await page.keyboard.press(KEYS[edit % KEYS.length]);
    await page.waitForTimeout(PAUSE_MS);
  }
  return watch.evaluate(({ times, stop }) => {
    stop.abort();
    return Promise.all(times);
  });
}
