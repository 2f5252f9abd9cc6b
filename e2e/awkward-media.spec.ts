import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readExcerpt } from '#main/media/excerpt.ts';
import { probeMedia } from '#main/media/probe.ts';
import { makeRecording } from '#main/media/recordings.fixture.ts';
import {
  allSaved,
  brightness,
  expect,
  goTo,
  here,
  newProject,
  playerIsReady,
  press,
  projectWithFirstPass,
  runCommand,
  sample,
  stored,
  storedSpans,
  test,
} from './workbench.ts';

function castline(...args) {
  const options = { cwd: here(), env: { ...process.env, CASTLINE_CACHE: here('cache') }, encoding: 'utf8' } as const;
  const result = spawnSync(process.execPath, [join(import.meta.dirname, '../main/cli/launch.js'), ...args], options);
  expect(result.status, result.stderr).toBe(0);
  return result;
}
const VOICES = ['-p', 'p.castline', '--only', 'voices', '--voice-engine', 'classic'];

/** The page logs each request for a file that has gone. */
function forgiveNotFound(errors) {
  errors.splice(0, Infinity, ...errors.filter((error) => !/404|MEDIA_ERR_NETWORK/.test(error)));
}

/** The sample's first two turns, from 0.6 to 12.4 s, for a recipe at 16 kHz. */
async function speech() {
  const request = { stream: 0, channel: null, span: { begin: 0, end: 12.6e6 }, sampleRate: 16_000 };
  const samples = await readExcerpt(await probeMedia(sample('mp4')), request as never);
  return { sampleRate: 16_000, sample: (time) => samples[Math.round(time * 16_000)] ?? 0 };
}

test('odd names, and two files of one name, are analysed, exported and played', async ({ launch }) => {
  const names = ['-i', 'été #1 100%d %20', 'a/same', 'b/same', ...(process.platform === 'win32' ? [] : ['http:x?'])];
  for (const folder of ['a', 'b']) mkdirSync(here(folder));
  const sounds = [await speech()];
  names.forEach((name, n) => {
    copyFileSync(makeRecording(here('made.mp4'), { seconds: 7, marks: [n + 1], sounds }), here(`${name}.mp4`));
  });
  castline('analyse', ...VOICES, '--', ...names.map((name) => `${name}.mp4`));
  castline('export', 'p.castline', '-o', 'all.csv');
  castline('import', 'all.csv', '-p', 'again.castline');
  const ids = ['-i', 'été #1 100%d %20', 'same', 'same-2', 'http:x?'].slice(0, names.length);
  for (const id of ids) expect(stored(id, here('again.castline')).segments.length).toBeGreaterThan(0);

  const { page } = await launch({ paths: [here('p.castline')] });
  for (const [n, id] of ids.entries()) {
    await page.getByRole('grid', { name: 'Recordings' }).getByText(id, { exact: true }).click();
    await playerIsReady(page);
    await goTo(page, n + 1.1);
    await expect.poll(() => brightness(page)).toBeGreaterThan(200);
  }
});

test('silence, a black picture and half a second give empty tracks', () => {
  makeRecording(here('nothing.mp4'), { marks: [] });
  makeRecording(here('brief.mp4'), { seconds: 0.5, marks: [] });
  const { stdout } = castline('analyse', 'nothing.mp4', 'brief.mp4', '-p', 'p.castline');
  expect(stdout.match(/voices 0, .*faces 0, .*costumes 0, .*people 0, /g)).toHaveLength(2);
  castline('export', 'p.castline', '-o', 'none.rttm');
  expect(readFileSync(here('none.rttm'), 'utf8')).toBe('');
});

test('a cut-off file is analysed and played as far as it goes, and says where it stopped', async ({ launch }) => {
  const bytes = readFileSync(sample('mp4'));
  writeFileSync(here('cut.mp4'), bytes.subarray(0, bytes.length / 4));
  const { stderr } = castline('analyse', 'cut.mp4', ...VOICES);
  const stop = Number(/cut.mp4 is cut off or damaged: its sound stops at 0:00:(\d\d)\./.exec(stderr)[1]);
  expect(Math.abs(stored('cut').segments.at(-1).end / 1e6 - stop)).toBeLessThan(1);

  const { page } = await launch({ paths: [here('p.castline')] });
  await playerIsReady(page);
  await expect(page.getByRole('note')).toContainText(`its sound stops at 0:00:${stop}.`);
  await runCommand(page, 'analyse');
  await expect(page.getByRole('alert')).toContainText('cut.mp4 is cut off or damaged: its picture stops at 0:00:');
  await goTo(page, stop - 2);
  await expect.poll(() => brightness(page)).toBeGreaterThan(30);
});

test('the sound stream that is chosen is analysed, heard and cut into clips', async ({ launch }) => {
  makeRecording(here('two.mkv'), { seconds: 7, marks: [], sounds: [{}, await speech()] });
  expect(castline('analyse', 'two.mkv', ...VOICES).stderr).toContain('two.mkv has sound streams 1 and 2.');
  expect(storedSpans('two')).toEqual([]);
  castline('analyse', 'two.mkv', ...VOICES, '--sound-stream', '2');
  const spans = storedSpans('two');
  expect(spans).not.toEqual([]);
  castline('analyse', 'two.mkv', ...VOICES, '--again');
  expect(storedSpans('two')).toEqual(spans);
  castline('export', 'p.castline', '--format', 'clips', '-o', 'clips');
  expect(readFileSync(here('clips/0001_two_voice-1.wav')).subarray(1000).some(Boolean)).toBe(true);

  const { page } = await launch({ paths: [here('p.castline')] });
  await playerIsReady(page);
  await runCommand(page, 'analyse with options');
  await expect(page.getByRole('radio', { name: 'Stream 2' })).toBeChecked();
  for (const name of ['Voices only', 'Classic', 'Stream 1']) await page.getByRole('radio', { name }).check();
  await page.getByRole('dialog').getByRole('button', { name: 'Analyse' }).click();
  await expect.poll(() => storedSpans('two')).toEqual([]);
});

test('media removed while open is named, editing goes on, and it plays again once it is back', async ({ launch }) => {
  const { page, errors } = await launch({ paths: [await projectWithFirstPass()] });
  await playerIsReady(page);
  await press(page, 'Tab', 'k', '2');
  renameSync(here('quiz.mp4'), here('away'));
  await expect(page.getByText('quiz.mp4 is no longer there. Its annotations are safe.')).toBeVisible();
  await expect(page.getByRole('gridcell', { name: 'Missing' })).toBeVisible();
  await press(page, 'Alt+ArrowRight');
  await allSaved(page);
  expect(storedSpans()[0]).toBe('1-6.01 voice-2');

  renameSync(here('away'), here('quiz.mp4'));
  await playerIsReady(page);
  await expect.poll(() => brightness(page)).toBeGreaterThan(30);
  forgiveNotFound(errors);
});

test('a turned picture of narrow pixels is shown as it is measured, itself or through a copy', async ({ launch }) => {
  const picture = { rotation: 90, pixelAspect: [3, 2] as [number, number] };
  const paths = [
    makeRecording(here('original.mp4'), { picture }),
    makeRecording(here('remux.mp4'), { picture, sounds: [{ codec: 'ac3' }] }),
    makeRecording(here('proxy.mp4'), { picture: { ...picture, codec: 'mpeg4' } }),
  ];
  const { app, page } = await launch({ paths: [newProject(), ...paths] });
  for (const name of ['original', 'remux', 'proxy']) {
    await page.getByRole('grid', { name: 'Recordings' }).getByText(name).click();
    await playerIsReady(page);
    const { x, y, width, height } = await page.locator('.boxes').boundingBox();
    expect(width / height).toBeCloseTo(120 / 240, 2);
    const isRed = (across, down) =>
      app.evaluate(
        async ({ BrowserWindow }, place) => {
          const [, green, red] = (await BrowserWindow.getAllWindows()[0].capturePage(place)).toBitmap();
          return red > 128 && green < 128;
        },
        { x: Math.round(x + across * width), y: Math.round(y + down * height), width: 1, height: 1 },
      );
    // The stored top left quarter is now at the top right.
    await expect.poll(() => isRed(0.78, 0.22)).toBe(true);
    expect([await isRed(0.72, 0.22), await isRed(0.78, 0.28)]).toEqual([false, false]);
  }
});

test('a copy that leaves the cache while it is open is made again', async ({ launch }) => {
  // Noise makes the copy too large for the player to have read it all.
  const sounds = [{ codec: 'pcm_s16be', channels: 2, sample: (time) => Math.sin(time * time * 1e6) / 2 }];
  const path = makeRecording(here('long.mkv'), {
    seconds: 120,
    marks: [110],
    picture: { codec: 'mpeg4', rate: [5, 1] },
    sounds,
  });
  const { page, errors } = await launch({ paths: [newProject(), path] });
  await playerIsReady(page);
  const source = await page.locator('video').getAttribute('src');
  rmSync(here('cache'), { recursive: true, maxRetries: 9 });
  await goTo(page, 110.1);
  await expect(page.locator('video')).not.toHaveAttribute('src', source);
  await playerIsReady(page);
  await expect.poll(() => brightness(page)).toBeGreaterThan(200);
  forgiveNotFound(errors);
});
