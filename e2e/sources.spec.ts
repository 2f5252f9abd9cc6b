import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { SAMPLE_RATE } from '#app/analysers/inputs.ts';
import { GREEN, pendulum, RED, shaker, toyScene } from '#app/analysers/sources/toys.fixture.ts';
import { span } from '#app/annotation/time.ts';
import { blankImage } from '#app/signal/image.ts';
import { readExcerpt } from '#main/media/excerpt.ts';
import { openPicture } from '#main/media/picture.ts';
import { probeMedia } from '#main/media/probe.ts';
import { writeVideo } from '#main/media/write-video.ts';
import {
  allSaved,
  answerDialogs,
  dropFiles,
  expect,
  goTo,
  here,
  newProject,
  playerIsReady,
  press,
  projectWithSample,
  runCommand,
  seriousFindings,
  stored,
  test,
} from './workbench.ts';

const [LEFT, RIGHT, SWINGING] = [
  { x: 0.15, y: 0.6 },
  { x: 0.85, y: 0.6 },
  { x: 0.5, y: 0.25 },
];
const SLOWLY = { timeout: 60_000 };

/** Five seconds in which a shaker on the left sounds and then one on the right, while a pendulum swings. */
async function filmToys() {
  mkdirSync(here(), { recursive: true });
  const { picture, hear } = toyScene(
    [
      shaker(LEFT, RED, [0.6, 1.1, 1.7]),
      shaker(RIGHT, GREEN, [3.2, 3.7, 4.3]),
      pendulum(SWINGING, [230, 200, 40], 0.9),
    ],
    5,
  );
  const drawn = blankImage(picture.width, picture.height);
  async function* frames() {
    for await (const frame of picture.frames()) {
      frame.draw(drawn);
      yield { ...frame, image: drawn };
    }
  }
  const sound = { sampleRate: SAMPLE_RATE, channels: 1, chunks: [await hear(span(0, picture.duration))] };
  await writeVideo({
    ...picture,
    path: here('toys.mp4'),
    sources: [],
    frameRate: 25,
    pixels: 'rgb',
    frames: frames(),
    sound,
  });
  return here('toys.mp4');
}

/** For each frame of a video, which of the two shakers' places are not black. */
async function shownIn(path: string) {
  const picture = openPicture(await probeMedia(path));
  const drawn = blankImage(picture.width, picture.height);
  const frames: string[] = [];
  for await (const frame of picture.frames()) {
    frame.draw(drawn);
    const isLit = ({ x, y }) =>
      drawn.data[3 * (Math.floor(y * drawn.height) * drawn.width + Math.floor(x * drawn.width)) + 1] > 30;
    frames.push(
      Object.entries({ LEFT, RIGHT, SWINGING })
        .flatMap(([name, place]) => (isLit(place) ? name : []))
        .join(),
    );
  }
  return frames;
}

/** The frame for which the mask on screen was painted, and the places that it leaves undimmed. */
function maskOnScreen(page: Page) {
  return page.evaluate(
    (places) => {
      const canvas = document.querySelector<HTMLCanvasElement>('.source-layer[aria-busy=false] canvas:not([hidden])');
      const isClear = ({ x, y }) =>
        canvas.getContext('2d').getImageData(x * canvas.width, y * canvas.height, 1, 1).data[3] === 0;
      return (
        canvas &&
        [Number(canvas.dataset.shown) / 1e6, ...Object.keys(places).filter((name) => isClear(places[name]))].join(' ')
      );
    },
    { LEFT, RIGHT, SWINGING },
  );
}

test('sound sources are found, corrected, kept and exported', async ({ launch }) => {
  test.slow();
  const toys = await filmToys();
  let launched = await launch();
  let { page } = launched;
  const expectMask = (shown: string) => expect.poll(() => maskOnScreen(page), SLOWLY).toBe(shown);
  await dropFiles(page, [newProject(), toys]);
  await playerIsReady(page);
  await goTo(page, 0.2);
  await press(page, 'i');
  await goTo(page, 4.8);
  await press(page, 'o', 'f');
  await expect(page.getByText('Found 2 sound sources.')).toBeVisible(SLOWLY);
  await allSaved(page);
  expect(stored('toys').segments.map(({ label }) => label)).toEqual(['source-1', 'source-2']);

  await goTo(page, 3.81);
  await expectMask('3.8 RIGHT');
  await goTo(page, 1.21);
  await press(page, '.');
  await expectMask('1.24 LEFT');
  expect(await seriousFindings(page)).toEqual([]);

  await page.getByRole('button', { name: 'Coherence' }).click();
  await expect(page.getByRole('img', { name: 'Coherence with the sound' })).toBeVisible(SLOWLY);
  await page.getByRole('button', { name: 'Mask' }).click();

  await page.locator('.source-layer').getByRole('button', { name: 'source-1' }).click();
  await goTo(page, 3.81);
  await expectMask('3.8');
  await press(page, 'Control+z');
  await goTo(page, 3.81);
  await expectMask('3.8 RIGHT');

  await page.getByRole('button', { name: 'Object' }).click();
  const { width, height } = await page.locator('.paint').boundingBox();
  await page.locator('.paint').click({ position: { x: LEFT.x * width, y: LEFT.y * height } });
  await expectMask('3.8 LEFT RIGHT');
  await page.getByRole('button', { name: 'Background' }).click();
  await page.locator('.paint').click({ position: { x: RIGHT.x * width, y: RIGHT.y * height } });
  await expectMask('3.8 LEFT');

  await press(page, 'Escape');
  await allSaved(page);

  await launched.app.close();
  ({ page } = launched = await launch());
  await playerIsReady(page);
  await goTo(page, 3.81);
  await expectMask('3.8 LEFT');
  await press(page, 'Control+z');
  await goTo(page, 3.81);
  await expectMask('3.8 LEFT RIGHT');

  for (const [action, file] of [
    ['Export the mask', 'mask.mkv'],
    ['Export the cut-out', 'cut-out.mp4'],
  ]) {
    await answerDialogs(launched, here(file));
    await runCommand(page, action);
    await expect(page.getByText(`Exported to ${here(file)}.`)).toBeVisible(SLOWLY);
    const frames = await shownIn(here(file));
    expect([frames.length, frames[25], frames[60], frames[90]]).toEqual([115, 'LEFT', '', 'LEFT,RIGHT']);
  }
});

test('a search that is cancelled changes nothing', async ({ launch }) => {
  const { page } = await launch();
  await dropFiles(page, projectWithSample());
  await playerIsReady(page);
  await runCommand(page, 'Find the sound source');
  await expect(page.getByRole('progressbar', { name: 'Finding the sound source' })).toBeVisible();
  await page.getByRole('button', { name: 'Cancel', exact: true }).click();
  await expect(page.getByRole('progressbar')).toBeHidden(SLOWLY);
  expect(stored().tracks).toEqual([]);
});

test('the command cuts out a span with its sound, and refuses bad requests in one sentence', async () => {
  test.slow();
  await filmToys();
  const extract = (words: string) =>
    spawnSync(
      process.execPath,
      [join(import.meta.dirname, '../main/cli/launch.js'), 'extract', 'toys.mp4', ...words.split(' ')],
      { cwd: here(), encoding: 'utf8' },
    );
  for (const [words, cause] of [
    ['-o toys.mp4', 'never overwritten'],
    ['-o out.mp4 --mask mask.mp4', 'must end in .mkv'],
    ['-o out.mp4 --from 9', 'before --from'],
    ['-o out.mp4 --to 0.4 --mask nowhere/mask.mkv', 'no such file or directory'],
  ]) {
    const { status, stderr } = extract(words);
    expect([status, stderr.trimEnd().split('\n')]).toEqual([1, [expect.stringContaining(cause)]]);
  }
  expect(readdirSync(here())).toEqual(['toys.mp4']);

  const { stdout, stderr } = extract('-o out.mp4 --mask mask.mkv --from 3 --to 5');
  expect([stderr, stdout]).toEqual([
    '',
    expect.stringMatching(/^recording,track,begin,end,label,.*\ntoys,sources,3\.\d+,4\.\d+,source-1,.*\n$/),
  ]);
  const frames = await shownIn(here('mask.mkv'));
  expect([frames.length, frames[20], frames[49]]).toEqual([50, 'RIGHT', '']);
  const cutOut = await probeMedia(here('out.mp4'));
  expect(cutOut.picture).toMatchObject({ width: 320, height: 180 });
  const samples = await readExcerpt(cutOut, { stream: 0, channel: null, span: span(0, 1e6), sampleRate: SAMPLE_RATE });
  expect(samples.findIndex((sample) => Math.abs(sample) > 0.05) / SAMPLE_RATE).toBeCloseTo(0.22, 1);
});
