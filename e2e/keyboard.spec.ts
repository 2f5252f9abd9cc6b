import {
  allSaved,
  expect,
  goTo,
  playerIsReady,
  playheadSeconds,
  press,
  projectWithSample,
  runCommand,
  stored,
  storedSpans,
  test,
  typeAndEnter,
} from './workbench.ts';

async function mark(page, begin, end) {
  if (begin !== null) {
    await goTo(page, begin);
    await press(page, 'i');
  }
  await goTo(page, end);
  await press(page, 'o');
}

test('the sample is labelled by keyboard alone; after a kill every edit is there, and all can be undone', async ({
  launch,
}) => {
  const { app, page } = await launch({ paths: projectWithSample() });
  await playerIsReady(page);

  await mark(page, 0.5, 6.5);
  await press(page, '1', 'Shift+F2');
  await typeAndEnter(page, 'host');
  await mark(page, 7, 12.4);
  await press(page, 'F2');
  await typeAndEnter(page, 'red');
  // With no begin marked, the next turn starts where the last one ended.
  await mark(page, null, 24.6);
  await press(page, '1');
  await goTo(page, 18.5);
  await press(page, 'Shift+Enter', 'F2');
  await typeAndEnter(page, 'blue');
  await press(page, 'ArrowRight', 'ArrowRight', 'Alt+ArrowLeft', 'n');
  await typeAndEnter(page, 'hard to hear');
  await mark(page, 25, 28);
  await press(page, 'F2', 'h', 'Tab');
  await mark(page, 29, 31.5);
  await press(page, 'Enter', 'Shift+Tab', 'm', 'k');
  await mark(page, 40, 41);
  await press(page, '2', 'Delete', 't');
  await press(page, 'Tab', 'ArrowDown', 'ArrowDown', 'Enter');
  await mark(page, 0.5, 2);
  await press(page, 'Enter');
  await page.keyboard.insertText('ようこそ <b>مرحبا</b>');
  await press(page, 'Enter');
  await goTo(page, '#100');
  await expect(page.getByText('frame 100')).toBeVisible();
  await press(page, 'Escape', 'b', 'Control+ArrowRight');
  await allSaved(page);
  app.process().kill('SIGKILL');
  await app.waitForEvent('close');

  const { page: reopened } = await launch();
  await playerIsReady(reopened);
  expect(storedSpans()).toEqual([
    '0.5-6.5 host',
    '7-12.4 red',
    '12.4-18.5 host',
    '18.52-24.59 blue',
    '25-31.5 host',
    '0.5-2 ようこそ <b>مرحبا</b>',
    '4-6 face',
  ]);
  expect(stored().segments[3].note).toBe('hard to hear');
  expect(stored().segments[6].boxes).toMatchObject([{ time: 4e6, x: expect.closeTo(0.425) }]);
  await expect(reopened.getByRole('gridcell', { name: 'hard to hear' })).toBeVisible();

  await press(reopened, 'Control+6');
  const steps = 20;
  await expect(reopened.getByRole('grid', { name: 'History' })).toHaveAttribute('aria-rowcount', String(steps + 2));
  const before = stored();
  for (let step = 0; step <= steps; step++) await press(reopened, 'Control+z');
  await expect(reopened.getByText('There is nothing to undo.')).toBeVisible();
  await expect(reopened.getByText('No tracks yet.')).toBeVisible();
  expect(stored()).toEqual({ tracks: [], labels: [], segments: [], pieces: [], links: [], people: [] });

  await reopened.getByRole('grid', { name: 'History' }).press('Home');
  await press(reopened, 'Enter');
  await expect.poll(stored).toEqual(before);
});

test('holding keys during playback labels live, overlaps included', async ({ launch }) => {
  const { page } = await launch({ paths: projectWithSample() });
  await playerIsReady(page);
  await press(page, 'Space');
  const heard = [];
  for (const [move, key] of [
    ['down', '1'],
    ['down', '2'],
    ['up', '1'],
    ['up', '2'],
  ]) {
    await expect.poll(() => playheadSeconds(page), { intervals: [20] }).toBeGreaterThan((heard.at(-1)?.[1] ?? 0) + 0.4);
    const now = () => page.locator('video').evaluate((video: HTMLVideoElement) => video.currentTime);
    heard.push([await now(), await page.keyboard[move](key).then(now)]);
  }
  await allSaved(page);
  const [first, second] = stored().segments;
  expect([first.label, second.label]).toEqual(['speaker-1', 'speaker-2']);
  [first.begin, second.begin, first.end, second.end].forEach((time, index) => {
    expect(time / 1e6).toBeGreaterThanOrEqual(heard[index][0] - 0.001);
    expect(time / 1e6).toBeLessThanOrEqual(heard[index][1] + 0.001);
  });
});

test('a marked span loops, speed keeps the pitch, and shuttling runs backwards', async ({ launch }) => {
  const { page } = await launch({ paths: projectWithSample() });
  await playerIsReady(page);
  await mark(page, 10, 10.6);
  await page.evaluate(() =>
    document.querySelector('video').addEventListener('seeked', () => (globalThis.seeks = (globalThis.seeks ?? 0) + 1)),
  );
  await press(page, 'r', '>', '>', 'Shift+Space');
  await expect.poll(() => page.evaluate(() => globalThis.seeks)).toBeGreaterThan(4);
  await expect(page.locator('video')).toHaveJSProperty('playbackRate', 1.5);
  await expect(page.locator('video')).toHaveJSProperty('preservesPitch', true);
  await press(page, 'k', 'j');
  await expect.poll(() => playheadSeconds(page)).toBeLessThan(9.5);
});

test('a changed key, the theme and panel sizes outlive a restart', async ({ launch }) => {
  const { app, page } = await launch({ paths: projectWithSample() });
  await playerIsReady(page);
  await press(page, '?');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Next frame/ })
    .press('Enter');
  await press(page, 'i');
  await expect(page.getByText('“Mark begin at the playhead” had that key')).toBeVisible();
  await press(page, 'Escape');
  await runCommand(page, 'dark theme');
  await page.getByRole('separator', { name: 'Height of the timeline' }).press('ArrowUp');
  await app.close();

  const again = await launch();
  await playerIsReady(again.page);
  await press(again.page, 'i', 'i');
  await expect(again.page.getByText('frame 2')).toBeVisible();
  await expect(again.page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(again.page.getByRole('separator', { name: 'Height of the timeline' })).toHaveAttribute(
    'aria-valuenow',
    '54',
  );
  const clickInMenu = () =>
    again.app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('nextFrame').click());
  await clickInMenu();
  await expect(again.page.getByText('frame 3')).toBeVisible();
});
