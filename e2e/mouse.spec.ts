import { makeRecording } from '#main/media/recordings.fixture.ts';
import {
  allSaved,
  dropFiles,
  expect,
  goTo,
  here,
  playerIsReady,
  press,
  projectWithFirstPass,
  runCommand,
  stored,
  storedSpans,
  test,
  typeAndEnter,
} from './workbench.ts';

async function opened(launch) {
  const { page } = await launch({ paths: [await projectWithFirstPass()] });
  await playerIsReady(page);
  const lanes = await page.locator('.lanes canvas').boundingBox();
  const duration = await page.locator('video').evaluate((video) => video.duration);
  const at = async (seconds, label) => {
    const lane = await page.locator('.lane-name', { hasText: label }).first().boundingBox();
    return [lanes.x + (lanes.width * seconds) / duration, lane.y + lane.height / 2];
  };
  const drag = async (from, to, modifier?) => {
    if (modifier) await page.keyboard.down(modifier);
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 4 });
    await page.mouse.up();
    if (modifier) await page.keyboard.up(modifier);
    await allSaved(page);
  };
  return { page, at, drag };
}

test('segments are drawn, resized, moved, relabelled and lassoed with the mouse', async ({ launch }) => {
  const { page, at, drag } = await opened(launch);
  // The shared boundary takes both segments along, and snaps to where the face begins.
  await drag(await at(6, 'voice-1'), await at(4.1, 'voice-1'));
  expect(storedSpans().slice(0, 2)).toEqual(['1-4 voice-1', '4-12 voice-2']);
  await drag(await at(23, 'voice-1'), await at(23.3, 'voice-2'));
  expect(storedSpans()[2]).toBe('20-26 voice-2');
  await drag(await at(33, 'voice-2'), await at(29.1, 'voice-2'));
  expect(storedSpans()[3]).toBe('26-32 voice-2');
  await drag(await at(12.1, 'voice-1'), await at(19.9, 'voice-1'));
  expect(storedSpans()[2]).toBe('12-20 voice-1');

  await page.mouse.move(...(await at(16, 'voice-1')));
  await page.mouse.down();
  await page.mouse.move(...(await at(40, 'voice-1')));
  await press(page, 'Escape');
  await page.mouse.up();
  await drag(await at(45, 'voice-1'), await at(22, 'voice-2'), 'Shift');
  await expect(page.getByText(/^3 segments/)).toBeVisible();
  await press(page, 'Control+d', 'Enter', 'Delete');
  await allSaved(page);
  expect(storedSpans()).toEqual([
    '1-4 voice-1',
    '4-12 voice-2',
    '4-12 face-1',
    '12-20 voice-1',
    '20-26 voice-2',
    '26-32 voice-2',
  ]);

  await runCommand(page, 'lock track');
  await page.mouse.click(...(await at(8, 'voice-2')));
  await press(page, 'Delete');
  await expect(page.getByText('The track “voices” is locked.')).toBeVisible();
  expect(storedSpans()).toHaveLength(6);
});

test('a face box is interpolated, fixed, split and drawn on the picture', async ({ launch }) => {
  const { page, drag } = await opened(launch);
  const screen = await page.locator('.boxes').boundingBox();
  const on = (x, y) => [screen.x + x * screen.width, screen.y + y * screen.height];
  await goTo(page, 8);
  await expect(page.locator('.box')).toHaveAttribute('style', /left: 40%/);
  await drag(on(0.5, 0.4), on(0.6, 0.4));
  await drag(on(0.7, 0.6), on(0.8, 0.7));
  expect(stored().segments[4].boxes[1]).toMatchObject({
    time: 8e6,
    x: expect.closeTo(0.5),
    width: expect.closeTo(0.3),
    height: expect.closeTo(0.5),
  });

  await press(page, 'Shift+Enter', 'F2');
  await typeAndEnter(page, 'red');
  await drag(on(0.1, 0.1), on(0.2, 0.4));
  expect(storedSpans().slice(4)).toEqual(['4-8 face-1', '8-10 face', '8-12 red']);
  await expect(page.locator('.box')).toHaveText(['face', 'red']);
  await press(page, ',');
  await expect(page.locator('.box')).toHaveText(['face-1']);
});

test('a held nudge is one step, a far end is refused, and each recording keeps its place', async ({ launch }) => {
  const { page } = await opened(launch);
  await press(page, 'Tab', 'k');
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down('ArrowRight');
  await page.keyboard.up('ArrowRight');
  await allSaved(page);
  expect(storedSpans()[0]).toBe('1.05-6 voice-1');
  await press(page, 'Control+z');
  await expect.poll(() => storedSpans()[0]).toBe('1-6 voice-1');

  await page.locator('[data-column=end]').first().dblclick();
  await typeAndEnter(page, '10:00');
  await expect(page.getByText('A segment cannot end after its recording')).toBeVisible();
  await page.getByRole('grid', { name: 'Recordings' }).press('Delete');
  await press(page, 'Escape');
  await goTo(page, 28);
  await press(page, 'Tab', 'k');
  await expect(page.getByText(/^voice-2 · 0:30.000/)).toBeVisible();
  await goTo(page, 25);
  await dropFiles(page, [makeRecording(here('other.wav'))]);
  await expect(page.getByRole('img', { name: 'Sound only' })).toBeVisible();
  await press(page, 'Control+PageUp');
  await expect(page.getByText('frame 625')).toBeVisible();
  expect(storedSpans()).toHaveLength(5);
});

test('the table sorts, filters, edits in place and replaces, in step with the timeline', async ({ launch }) => {
  const { page } = await opened(launch);
  const table = page.getByRole('grid', { name: 'Segments' });
  const column = (name) => table.locator(`[data-column=${name}]`);
  await press(page, 'Tab', 'Tab', 'k');
  await expect(table.getByRole('row', { selected: true })).toContainText('0:06.000');
  await column('end').first().dblclick();
  await typeAndEnter(page, '0:05,5');
  await press(page, 'ArrowDown', 'F2');
  await typeAndEnter(page, 'Zoë');
  await table.getByRole('button', { name: 'Label' }).click();
  await expect(column('label')).toHaveText(['voice-1', 'voice-1', 'voice-2', 'Zoë']);

  await press(page, 'Control+h');
  await page.keyboard.type('VOICE-');
  await expect(column('label')).toHaveCount(3);
  await page.getByLabel('Where to look').selectOption('project');
  await expect(page.getByText('3 in the project')).toBeVisible();
  await page.getByLabel('Replace with').fill('guest ');
  await press(page, 'Enter');
  await expect(page.locator('.lane-name').first()).toContainText('guest 1');
  expect(storedSpans()).toEqual(['1-5.5 guest 1', '6-12 Zoë', '20-26 guest 1', '30-36 guest 2', '4-12 face-1']);
  await press(page, 'Escape', 'Control+z');
  await expect(page.locator('.lane-name').first()).toContainText('voice-1');
});
