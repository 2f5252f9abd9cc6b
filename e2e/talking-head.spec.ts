import { readFileSync, writeFileSync } from 'node:fs';
import { meanDifference, blankImage } from '#app/signal/image.ts';
import { FrameFinder } from '#main/media/frame-finder.ts';
import { probeMedia } from '#main/media/probe.ts';
import { castline } from './command.ts';
import {
  answerDialogs,
  expect,
  goTo,
  here,
  playerIsReady,
  press,
  projectWithSample,
  runCommand,
  sample,
  seriousFindings,
  test,
} from './workbench.ts';

const PATIENCE = { timeout: 120_000 };
/** The stretches in which one character speaks in close-up. */
const CLOSE_UPS = [
  [18, 25],
  [39, 42.5],
  [46, 49],
];

/** That character's words, spread evenly over each subtitle, as rows of "begin,end,label". */
function wordRows() {
  const cues = Array.from(
    readFileSync(sample('vtt'), 'utf8').matchAll(/:([\d.]+) --> \S+:([\d.]+)\s+<v \w+>(.+)/g),
    ([, begin, end, label]) => ({ begin: +begin, end: +end, label }),
  );
  return cues
    .filter(({ begin, end }) => CLOSE_UPS.some(([from, to]) => begin > from && end < to))
    .flatMap(({ begin, end, label }) =>
      label.match(/\w+/g).map((word, place, { length }) => {
        const edge = (part) => (begin + ((end - begin) * part) / length).toFixed(3);
        return `${edge(place)},${edge(place + 1)},${word}`;
      }),
    );
}

async function picture(path, seconds, box) {
  using finder = new FrameFinder(await probeMedia(path));
  const image = blankImage(106, 60);
  await finder.draw(image, { ...box, time: seconds * 1e6 });
  return image;
}

async function expectMarked(path) {
  expect(readFileSync(path).includes('The person shown was not filmed saying this')).toBe(true);
  const { data } = await picture(path, 0, { x: 0, y: 0, width: 0.2, height: 0.07 });
  const share = (isIt) => data.filter(isIt).length / data.length;
  expect(share((level) => level < 50)).toBeGreaterThan(0.4);
  expect(share((level) => level > 200)).toBeGreaterThan(0.1);
}

test('the command teaches a talking head, which speaks words or phones', async () => {
  test.slow();
  projectWithSample();
  const rows = wordRows();
  const teach = (some) => {
    writeFileSync(here('words.csv'), ['media,begin,end,label', ...some.map((row) => `quiz.mp4,${row}`)].join('\n'));
    return castline('teach', 'talking-head', 'words.csv', '-o', 'head.castmodel');
  };
  expect(teach(rows.slice(0, 5)).stderr).toBe('Teaching needs at least 30 timed words, and has 5.\n');
  expect(teach(rows)).toMatchObject({ status: 0, stdout: expect.stringContaining('minimum generation error') });

  const speak = (lines, ...more) => {
    writeFileSync(here('say.csv'), ['begin,end,label', ...lines].join('\n'));
    return castline('speak', 'head.castmodel', 'say.csv', '-o', 'out.mp4', ...more);
  };
  expect(speak(['1,2,zzyx']).stderr).toMatch(/^The dictionary lacks “zzyx”/);
  expect(speak(['1000,2000,hello'], '--audio', 'quiz.mp4').stderr).toMatch(/^quiz.mp4 ends at 52.6 s/);
  expect(speak(['0,2,sil', '2,2.1,M', '2.1,2.6,AA1', '2.6,2.7,P'])).toMatchObject({ status: 0, stderr: '' });
  const { sounds, duration } = await probeMedia(here('out.mp4'));
  expect([sounds.length, duration]).toEqual([0, 3_120_000]);
  await expectMarked(here('out.mp4'));
  const change = async (box) => {
    const [first, ...later] = await Array.fromAsync([0, 1.8, 2.05, 2.3, 3], (time) =>
      picture(here('out.mp4'), time, box),
    );
    return Math.max(...later.map((image) => meanDifference(first, image)));
  };
  expect(await change({ x: 0.45, y: 0.45, width: 0.1, height: 0.15 })).toBeGreaterThan(2);
  expect(await change({ x: 0, y: 0.7, width: 1, height: 0.3 })).toBeLessThan(0.5);
  expect(castline('apply', 'head.castmodel', 'quiz.mp4', '-o', 'no.csv').stderr).toMatch(/labels nothing/);
});

test('the window teaches a talking head, shows it beside the recording and saves its video', async ({ launch }) => {
  test.slow();
  const paths = projectWithSample();
  const rows = wordRows().map((row) => `quiz,words,${row},true`);
  writeFileSync(here('words.csv'), ['recording,track,begin,end,label,checked', ...rows].join('\n'));
  const launched = await launch({ paths: [...paths, here('words.csv')] });
  const { page } = launched;
  await playerIsReady(page);
  await page.getByText('words', { exact: true }).first().click();
  await goTo(page, 47);

  await press(page, 'Control+t');
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('radio', { name: /^Talking head/ }).check();
  await dialog.getByRole('button', { name: 'Teach', exact: true }).click();
  await expect(dialog.getByRole('status')).toContainText('correlation with the real mouth', PATIENCE);
  await dialog.getByRole('button', { name: 'Show it beside the recording' }).click();

  await expect(dialog.getByRole('status')).toContainText(/^Correlation -?[01]\.\d\d$/, PATIENCE);
  await expect(dialog.getByRole('listitem')).toHaveText('Thank you I have had a wonderful evening'.split(' '));
  await expect(dialog.getByRole('img', { name: 'Component 1' }).locator('polyline')).toHaveCount(2);
  const video = dialog.locator('video');
  const { width } = (await probeMedia(here('quiz.mp4'))).picture;
  await expect.poll(() => video.evaluate(({ videoWidth }) => videoWidth)).toBe(2 * width);
  await dialog.getByRole('slider').click();
  expect(await video.evaluate(({ currentTime, duration }) => currentTime / duration)).toBeCloseTo(0.5, 1);
  const time = () => video.evaluate(({ currentTime }) => currentTime);
  const before = await time();
  await press(page, 'ArrowRight');
  expect(await time()).toBeCloseTo(before + 0.04, 3);
  expect(await seriousFindings(page)).toEqual([]);

  await answerDialogs(launched, here('saved.mp4'));
  await dialog.getByRole('button', { name: 'Save the synthetic video' }).click();
  await expect(dialog.getByRole('alert')).toContainText('Saved as', PATIENCE);
  expect(await probeMedia(here('saved.mp4'))).toMatchObject({ picture: { width }, sounds: [expect.anything()] });
  await expectMarked(here('saved.mp4'));

  await press(page, 'Escape');
  await goTo(page, 20);
  await runCommand(page, 'Show the talking head');
  await expect(dialog.getByRole('listitem').nth(1)).toHaveText('violin', PATIENCE);
});
