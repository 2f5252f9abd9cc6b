import { writeFileSync } from 'node:fs';
import { contentsOf } from '#app/annotation/contents.ts';
import { drawnOn } from '#app/annotation/ratings.ts';
import {
  allSaved,
  answerDialogs,
  expect,
  goTo,
  here,
  playerIsReady,
  playheadSeconds,
  press,
  projectWithSample,
  runCommand,
  seriousFindings,
  stored,
  test,
  typeAndEnter,
} from './workbench.ts';

/** A stored curve, at ten values a second, with null where it is not rated. */
function curve(name) {
  const contents = contentsOf(stored());
  const track = contents.tracks.find((each) => each.name === name);
  return track ? Array.from(drawnOn(contents, track).samples, (value) => (Number.isNaN(value) ? null : value)) : [];
}

const ends = (name, value) => expect.poll(() => curve(name).at(-1), { timeout: 20_000 }).toBeCloseTo(value, 1);

test('a rating is recorded from the pad and the keys, saved as it goes, and undone', async ({ launch }) => {
  const { page } = await launch({ paths: projectWithSample() });
  await playerIsReady(page);
  await goTo(page, 5);
  await press(page, 'Shift+R');
  await page.getByRole('dialog', { name: 'Your name' }).waitFor();
  await typeAndEnter(page, 'Ana');
  await expect(page.getByRole('button', { name: 'Stop rating' })).toBeVisible();

  const pad = await page.getByLabel('Pad of valence and arousal').boundingBox();
  await page.mouse.move(pad.x + pad.width / 2, pad.y + pad.height / 2);
  await page.mouse.down();
  await page.mouse.move(pad.x + 0.75 * pad.width, pad.y + 0.9 * pad.height, { steps: 4 });
  await page.mouse.up();
  // Another process sees it while the recording still plays.
  await ends('valence-Ana', 0.5);
  await ends('arousal-Ana', -0.8);
  await page.keyboard.down('ArrowUp');
  await ends('arousal-Ana', 1);
  await page.keyboard.up('ArrowUp');

  await press(page, 'Space');
  await expect(page.getByText('Paused.')).toBeVisible();
  await allSaved(page);
  const rated = curve('arousal-Ana');
  expect(rated.findIndex((value) => value !== null)).toBe(50);
  expect(rated.slice(50)).not.toContain(null);
  expect(Math.abs(rated.length / 10 - (await playheadSeconds(page)))).toBeLessThan(0.11);

  // Going back to listen again must not write over it.
  await press(page, 'Home');
  await expect(page.getByRole('button', { name: 'Rate', exact: true })).toBeVisible();
  await press(page, 'Space');
  await expect.poll(() => playheadSeconds(page)).toBeGreaterThan(0.7);
  await press(page, 'Space');
  expect(curve('arousal-Ana')).toEqual(rated);

  await press(page, 'Control+z');
  await expect.poll(() => stored().pieces).toEqual([]);
  await press(page, 'Control+Shift+z');
  await expect.poll(() => curve('arousal-Ana')).toEqual(rated);
});

test('imported curves are compared, redrawn and erased', async ({ launch }) => {
  const launched = await launch({ paths: projectWithSample() });
  const { page } = launched;
  await playerIsReady(page);
  const rows = Array.from({ length: 400 }, (_, step) => [step / 10, Math.sin(step / 30) / 2, Math.sin(step / 30) / 2]);
  writeFileSync(here('ratings.csv'), ['time,valence_Ana,valence_Ben', ...rows].join('\n'));
  await answerDialogs(launched, here('ratings.csv'));
  await press(page, 'Control+i');
  await expect(page.locator('.heading')).toHaveCount(2);
  await press(page, 'Control+8');
  const alpha = page.getByRole('row', { name: /alpha/ }).getByRole('cell').first();
  await expect(alpha).toHaveText('1.00');
  await expect(page.getByText('mean of 2 ± SD')).toBeVisible();
  expect(await seriousFindings(page)).toEqual([]);

  const [lanes, before] = [await page.locator('.lanes canvas').boundingBox(), curve('valence-Ana')];
  await page.mouse.move(lanes.x + lanes.width / 4, lanes.y + 1);
  await page.mouse.down();
  await page.mouse.move(lanes.x + lanes.width / 2, lanes.y + 1, { steps: 3 });
  await page.mouse.up();
  await expect(alpha).not.toHaveText('1.00');
  await allSaved(page);
  const redrawn = curve('valence-Ana').filter((value, step) => value !== before[step]);
  expect(new Set(redrawn)).toEqual(new Set([1]));
  expect(redrawn.length).toBeGreaterThan(50);

  await goTo(page, 1);
  await press(page, 'i');
  await goTo(page, 1.3);
  await press(page, 'o', 'Delete');
  await expect.poll(() => curve('valence-Ana').slice(9, 14)).toEqual([before[9], null, null, null, before[13]]);
  await runCommand(page, 'Set the curve');
  await page.getByRole('dialog', { name: /between the marks/ }).waitFor();
  await typeAndEnter(page, '-0,25');
  await expect.poll(() => curve('valence-Ana').slice(10, 13)).toEqual([-0.25, -0.25, -0.25]);
});

test('curves teach a model, whose own are shown beside them', async ({ launch }) => {
  const launched = await launch({ paths: projectWithSample() });
  const { page } = launched;
  await playerIsReady(page);
  const rows = Array.from({ length: 80 }, (_, step) => [
    step / 2,
    5 + 3 * Math.sin(step / 5),
    5 + 3 * Math.cos(step / 4),
  ]);
  writeFileSync(here('ratings.csv'), ['time,valence_Ana,arousal_Ana', ...rows].join('\n'));
  await answerDialogs(launched, here('ratings.csv'));
  await press(page, 'Control+i');
  await expect(page.getByText('on a scale from 1 to 9')).toBeVisible();
  await press(page, 'Escape', 'Control+8', 'Control+t');
  const before = stored().pieces;
  await page.getByRole('button', { name: 'Teach', exact: true }).click();
  await page.getByRole('button', { name: 'Propose' }).click({ timeout: 90_000 });
  await expect(page.getByRole('row', { name: /Machine/ })).toBeVisible({ timeout: 90_000 });
  const found = stored().tracks.filter(({ origin }) => origin.by === 'analyser');
  expect(found.map((track) => `${track.name} ${track.curve.range}`)).toEqual(['valence 1,9', 'arousal 1,9']);
  expect(stored().pieces).toEqual(before);
});
