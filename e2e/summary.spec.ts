import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { totalLength } from '#app/annotation/time.ts';
import { probeMedia } from '#main/media/probe.ts';
import { makeRecording } from '#main/media/recordings.fixture.ts';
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
  sample,
  seriousFindings,
  stored,
  test,
} from './workbench.ts';

const SLOW = { timeout: 90_000 };
const trackNamed = (name, recording?) => stored(recording).tracks.find((track) => track.name === name);
const pieces = () => stored().segments.filter(({ trackId }) => trackId === trackNamed('summary')?.id);

function castline(...args) {
  const [launcher, env] = [
    join(import.meta.dirname, '../main/cli/launch.js'),
    { ...process.env, CASTLINE_CACHE: here('cache') },
  ];
  return spawnSync(process.execPath, [launcher, ...args], { cwd: here(), env, encoding: 'utf8' });
}

test('saliency is found, weighed and looked at, and its summary is edited, previewed and rendered', async ({
  launch,
}) => {
  const paths = projectWithSample();
  copyFileSync(sample('vtt'), here('quiz.vtt'));
  const launched = await launch({ paths });
  const { page } = launched;
  await playerIsReady(page);
  await runCommand(page, 'Find saliency');
  await expect(page.getByText('The text is from quiz.vtt.')).toBeVisible(SLOW);
  expect(stored().tracks.map(({ name, curve }) => [name, curve?.values.length])).toEqual([
    ...['saliency', 'saliency-audio', 'saliency-visual', 'saliency-text'].map((name) => [name, 1315]),
    ['saliency-words', undefined],
  ]);

  const equal = trackNamed('saliency').curve;
  for (const name of ['sound', 'picture']) {
    await page.getByRole('slider', { name: `Weight of ${name}` }).press('Home');
  }
  await expect.poll(() => trackNamed('saliency').curve).toEqual(trackNamed('saliency-text').curve);
  await page.locator('#timeline').focus();
  await press(page, 'Control+z', 'Control+z');
  await expect(page.getByRole('slider', { name: 'Weight of sound' })).toHaveValue('1');
  expect(trackNamed('saliency').curve).toEqual(equal);

  await page.getByRole('list', { name: 'Storyboard' }).getByRole('button').nth(2).click();
  expect(await playheadSeconds(page)).toBeGreaterThan(2);
  await press(page, 'Shift+M');
  await goTo(page, '#200');
  await expect(page.getByRole('img', { name: 'Saliency map' })).toHaveAttribute('data-shown', '8000000', SLOW);

  await page.getByRole('textbox', { name: 'Length of the summary' }).fill('0:10');
  await press(page, 'Enter');
  await expect.poll(() => Math.abs(totalLength(pieces()) / 10e6 - 1)).toBeLessThan(0.03);
  expect(await seriousFindings(page)).toEqual([]);

  const [first, second] = pieces();
  await page.locator('#timeline').focus();
  await press(page, 'Home', 'Tab', 'k', 'Delete');
  await expect.poll(() => pieces()[0]).toEqual(second);
  await press(page, 'Control+z');
  await allSaved(page);

  await page.evaluate(() => {
    const [video, shown] = [document.querySelector('video'), (globalThis.shown = [])];
    const note = (_, { mediaTime }) =>
      void (video.paused || shown.push(mediaTime * 1e6), video.requestVideoFrameCallback(note));
    video.requestVideoFrameCallback(note);
  });
  await goTo(page, (first.end - 300_000) / 1e6);
  await press(page, 'Shift+P');
  await expect.poll(() => playheadSeconds(page), SLOW).toBeGreaterThan(second.begin / 1e6 + 0.2);
  await press(page, 'k');
  await expect(page.getByRole('button', { name: 'Preview' })).toHaveAttribute('aria-pressed', 'false');
  const skipped = (await page.evaluate(() => globalThis.shown)).filter(
    (time) => time > first.end && time < second.begin,
  );
  expect(skipped.length).toBeLessThan((second.begin - first.end) / 40_000 / 2);

  await answerDialogs(launched, here('short.mp4'));
  await page.getByRole('button', { name: 'Render…' }).click();
  await page.getByRole('button', { name: 'Stop rendering' }).click();
  await expect(page.getByRole('progressbar', { name: 'Rendering' })).toBeHidden(SLOW);
  expect(readdirSync(here()).filter((name) => /^short|\.part$/.test(name))).toEqual([]);
  await page.getByRole('button', { name: 'Render…' }).click();
  await expect(page.getByText(`Rendered ${here('short.mp4')}`)).toBeVisible(SLOW);
  expect(Math.abs((await probeMedia(here('short.mp4'))).duration - totalLength(pieces()))).toBeLessThan(40_000);
  expect(readFileSync(here('short.vtt'), 'utf8')).toMatch(/^WEBVTT\n\n00:00:00\.\d+ --> .*\n<v /);

  await answerDialogs(launched, here('short.edl'));
  await page.getByRole('button', { name: 'EDL…' }).click();
  await page.getByText(`Exported ${here('short.edl')}`).waitFor();
  expect(readFileSync(here('short.edl'), 'utf8').match(/FROM CLIP NAME: quiz.mp4/g)).toHaveLength(pieces().length);
});

test('the command finds saliency only when asked, takes text from a track, and says when it has none', () => {
  mkdirSync(here(), { recursive: true });
  makeRecording(here('mute.mp4'), { sounds: [] });
  const analyse = (...more) => castline('analyse', 'mute.mp4', '-p', 'p.castline', '--only', ...more);
  expect(analyse('saliency')).toMatchObject({
    status: 0,
    stderr: 'No subtitles or transcript were found for mute.mp4, so saliency comes from picture alone.\n',
  });
  expect(analyse('saliency').stderr).toContain('already analysed');

  writeFileSync(here('lines.csv'), 'begin,end,label\n1,3,Je ne sais pas où il est\n');
  castline('import', 'lines.csv', '-p', 'p.castline', '--recording', 'mute', '--track', 'lines');
  expect(analyse('saliency', '--transcript', 'lines').stderr).toContain('from the track “lines”, is not in English');
  expect(trackNamed('saliency-text', 'mute')).toBeUndefined();
});

test('the command summarises sound alone, and keeps a name that only the subtitles tell of', async () => {
  mkdirSync(here(), { recursive: true });
  makeRecording(here('calm.wav'), { seconds: 50, marks: [10], sounds: [{ sampleRate: 16_000 }] });
  const lines = [5, 20, 30, 40].map(
    (begin) => `${begin},${begin + 2},${begin === 30 ? 'We saw Celia.' : 'So it was.'}`,
  );
  writeFileSync(here('lines.csv'), ['begin,end,label', ...lines].join('\n'));
  const summarise = (...more) => castline('summarise', 'calm.wav', '--subtitles', 'lines.csv', ...more);
  expect(summarise('--ratio', '0.1', '-o', 'short.wav', '--edl', 'short.edl').stdout).toBe(
    'short.wav: 0:05.000 of 0:50.000 (10.0%) in 2 pieces, with subtitles in short.srt\n',
  );
  expect((await probeMedia(here('short.wav'))).duration).toBe(5e6);
  expect(readFileSync(here('short.srt'), 'utf8')).toMatch(/^1\n.*\nWe saw Celia\.\n\n$/);
  expect(readFileSync(here('short.edl'), 'utf8')).toMatch(/001 {2}AX +A +C +00:00:0[89]/);
  expect(summarise('--length', '1:00', '-o', 'long.wav')).toMatchObject({
    status: 1,
    stderr: 'calm.wav lasts 0:50.000, so its summary cannot last 1:00.000.\n',
  });
});
