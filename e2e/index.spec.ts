import { readFileSync, writeFileSync } from 'node:fs';
import { makeRecording } from '#main/media/recordings.fixture.ts';
import {
  answerDialogs,
  brightness,
  dropFiles,
  expect,
  goTo,
  here,
  newProject,
  playerIsReady,
  playheadSeconds,
  press,
  projectWithSample,
  sample,
  stored,
  test,
} from './workbench.ts';

test('the sample is analysed, a click plays a segment, and its voices export as RTTM', async ({ launch }) => {
  const launched = await launch();
  const { page } = launched;
  await page.getByRole('button', { name: 'Try the sample' }).click();
  await expect(page.getByRole('progressbar', { name: 'Analysis' })).toBeVisible();
  await expect(page.getByRole('gridcell', { name: 'Analysed' })).toBeVisible({ timeout: 150_000 });

  const { tracks, segments, links } = stored('quiz', here('Documents/Castline/Sample.castline'));
  expect(tracks.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['voices', 'faces', 'costumes', 'people', 'shots']),
  );
  expect(links).toHaveLength(3);
  const voices = segments.filter(({ trackId }) => trackId === tracks[0].id);

  // The second voice's first turn, in its lane. The view holds the whole sample.
  const turn = voices.find(({ label }) => label === 'voice-2');
  const [lanes, lane] = await Promise.all(
    [page.locator('.lanes canvas'), page.getByRole('button', { name: /^voice-2/ })].map((each) => each.boundingBox()),
  );
  const duration = await page.locator('video').evaluate((video: HTMLVideoElement) => video.duration * 1e6);
  await page.mouse.click(lanes.x + (lanes.width * (turn.begin + turn.end)) / 2 / duration, lane.y + lane.height / 2);
  await expect(page.locator('video')).toHaveJSProperty('paused', false);
  await expect(page.locator('.box').first()).toHaveText(/^Person \d$/);
  await expect(page.locator('video')).toHaveJSProperty('paused', true);
  expect(await playheadSeconds(page)).toBeCloseTo(turn.end / 1e6, 2);

  await answerDialogs(launched, here('voices.rttm'));
  await press(page, 'Control+e');
  await page.getByRole('button', { name: 'Export…' }).last().click();
  await expect(page.getByText(/^Exported/)).toBeVisible();
  const lines = readFileSync(here('voices.rttm'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(' '));
  expect(lines.map((fields) => [fields[0], fields[1], fields[7]])).toEqual(
    voices.map(({ label }) => ['SPEAKER', 'quiz', label]),
  );
  expect(new Set(lines.map((fields) => fields[7])).size).toBe(3);
});

test('with no models, a dropped file still gets voices, faces and links, and the window names what ran', async ({
  launch,
}) => {
  const { page } = await launch({ paths: [newProject()], env: { CASTLINE_MODELS: here('none'), HF_HUB_OFFLINE: '1' } });
  writeFileSync(here('notes.mp4'), 'not a film');
  await dropFiles(page, [here('notes.mp4'), sample('mp4')]);
  await expect(page.getByRole('alert')).toContainText('notes.mp4');
  await page.getByRole('button', { name: 'Analyse', exact: true }).click();
  await expect(page.getByRole('alert').last()).toContainText('classic', { timeout: 150_000 });
  expect(stored().links).toHaveLength(3);
  await expect(page.getByRole('button', { name: 'voices', exact: true })).toHaveAttribute('title', /classic/);
});

test('an MPEG-1 file plays and seeks', async ({ launch }) => {
  const project = newProject();
  const { page } = await launch({ paths: [project, makeRecording(here('old.mpg'), { seconds: 12, marks: [2, 9] })] });
  await playerIsReady(page);
  for (const [time, isLit] of [
    [9.1, true],
    [5, false],
    [2.1, true],
    [1, false],
  ]) {
    await goTo(page, time);
    await expect.poll(async () => (await brightness(page)) > 200).toBe(isLit);
  }
  await press(page, 'Space');
  await expect.poll(() => playheadSeconds(page)).toBeGreaterThan(2.5);
});

test('a high-definition file that needs a proxy plays', async ({ launch }) => {
  const project = newProject();
  const { page } = await launch({
    paths: [project, makeRecording(here('hd.avi'), { picture: { width: 1080, height: 1920 } })],
  });
  await playerIsReady(page);
  await goTo(page, 3.1);
  await expect.poll(() => brightness(page)).toBeGreaterThan(200);
});

test('cancelling an analysis ends it', async ({ launch }) => {
  const { page } = await launch({ paths: projectWithSample() });
  await page.getByRole('button', { name: 'Analyse', exact: true }).click();
  await page.getByRole('button', { name: 'Cancel this analysis' }).click();
  await expect(page.getByRole('progressbar', { name: 'Analysis' })).toBeHidden();
  expect(stored().links).toEqual([]);
});

test('the page has no Node, cannot leave, and gets no file that it names itself', async ({ launch }) => {
  const { page, errors } = await launch({ paths: projectWithSample() });
  await playerIsReady(page);
  const seen = await page.evaluate(async (path) => {
    const status = (url) =>
      fetch(url).then(
        (response) => response.status,
        () => 'refused',
      );
    location.href = `file://${path}`;
    return {
      node: [typeof globalThis.require, typeof globalThis.process],
      window: window.open('about:blank'),
      files: await Promise.all(
        [`file://${path}`, `/media/${encodeURIComponent(path)}`, '/..%2Fdesktop.js'].map(status),
      ),
      request: await window.castline.request('constructor'),
    };
  }, here('quiz.mp4'));
  expect(seen).toEqual({
    node: ['undefined', 'undefined'],
    window: null,
    files: ['refused', 404, 404],
    request: { failure: 'That request is not allowed.' },
  });
  expect(page.url()).toBe('castline://app/');
  expect(errors.splice(0).join()).toContain('Content Security Policy');
});
