import {
  allSaved,
  expect,
  goTo,
  playerIsReady,
  playheadSeconds,
  press,
  projectWithFirstPass,
  runCommand,
  seriousFindings,
  stored,
  test,
  typeAndEnter,
} from './workbench.ts';

const figure = (page, name) => page.locator('dl > div', { has: page.getByText(name, { exact: true }) }).locator('dd');

function storedTrack(name) {
  const { tracks, segments } = stored();
  const id = tracks.find((track) => track.name === name)?.id;
  return segments
    .filter(({ trackId }) => trackId === id)
    .map(({ begin, end, label }) => `${begin / 1e6}-${end / 1e6} ${label}`);
}

/** The first pass has 23 s of speech. This gives its first 5 s to the other voice, and deletes its third turn of 6 s. */
async function correct(page) {
  await page.locator('#timeline').focus();
  await press(page, 'Home', 'Tab', 'k', '2');
  await goTo(page, 15);
  await press(page, 'Escape', 'Tab', 'k', 'Delete');
}

test('a track is scored against its first pass as it is corrected', async ({ launch }) => {
  const { page } = await launch({ paths: [await projectWithFirstPass()] });
  await playerIsReady(page);
  await press(page, 'Control+7');
  await expect(figure(page, 'DER')).toHaveText('0.0%');
  await expect(figure(page, 'Kappa')).toHaveText('1.000');
  await expect(
    page.getByRole('table', { name: 'Time per person' }).getByRole('row', { name: 'voice-2' }),
  ).toContainText('0:12');

  await correct(page);
  await expect(figure(page, 'DER')).toHaveText('64.7%');
  await expect(figure(page, 'False alarm')).toHaveText('35.3%');
  await expect(figure(page, 'Confusion')).toHaveText('29.4%');
  await expect(page.getByRole('group', { name: 'Confusion matrix' }).getByRole('cell')).toHaveText([
    '',
    '12.0',
    '5.0',
    '',
    '',
    '6.0',
    '',
  ]);
  await press(page, 'Control+z', 'Control+z');
  await expect(figure(page, 'DER')).toHaveText('0.0%');
});

test("an annotator's copy is compared, and its differences are settled by key", async ({ launch }) => {
  const { page } = await launch({ paths: [await projectWithFirstPass()] });
  await playerIsReady(page);
  await press(page, 'Control+7');
  await page.getByRole('button', { name: 'Your own copy' }).click();
  await typeAndEnter(page, 'Ana');
  await expect(page.getByRole('button', { name: 'Ana', exact: true })).toBeVisible();
  await correct(page);
  await allSaved(page);
  expect(stored().tracks.at(-1)).toMatchObject({ name: 'voices-Ana', origin: { by: 'annotator', annotator: 'Ana' } });
  await expect(page.getByText('2 differences')).toBeVisible();

  await press(page, 'Home', 'd');
  await expect(page.getByText('1 of 2')).toBeVisible();
  await expect.poll(() => playheadSeconds(page)).toBeGreaterThan(1);
  await press(page, 'k');
  for (const theme of ['dark', 'light']) {
    await runCommand(page, `${theme} theme`);
    expect(await seriousFindings(page)).toEqual([]);
  }
  await press(page, 'q');
  await expect(page.getByText('2 of 2')).toBeVisible();
  await press(page, 'e');
  await allSaved(page);
  expect(storedTrack('final')).toEqual(['1-6 voice-2', '6-12 voice-2', '20-26 voice-1', '30-36 voice-2']);
  expect(storedTrack('voices-Ana')).toEqual(['1-6 voice-2', '6-12 voice-2', '30-36 voice-2']);

  await press(page, 'Control+z');
  await expect.poll(() => storedTrack('final')).toEqual(storedTrack('voices-Ana'));
  await press(page, 'Control+z');
  await expect.poll(() => stored().tracks.map(({ name }) => name)).toEqual(['voices', 'faces', 'voices-Ana']);
});
