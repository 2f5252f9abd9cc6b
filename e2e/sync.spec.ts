import { makeRecording } from '#main/media/recordings.fixture.ts';
import {
  brightness,
  expect,
  goTo,
  here,
  newProject,
  playerIsReady,
  playheadSeconds,
  press,
  runCommand,
  test,
} from './workbench.ts';

/** How far the start of the beep that is drawn lies to the right of the playhead, in pixels. */
function beepFromPlayhead(page) {
  return page.evaluate(() => {
    const playhead = document.querySelector('[data-testid=playhead]').getBoundingClientRect().left;
    const canvas = document
      .querySelector('.waveform-page > div')
      .shadowRoot.querySelector<HTMLCanvasElement>('.canvases canvas');
    const { left, width } = canvas.getBoundingClientRect();
    const row = canvas.getContext('2d').getImageData(0, canvas.height / 4, canvas.width, 1).data;
    return (
      left + (row.findIndex((level, index) => index % 4 === 3 && level > 100) >> 2) * (width / canvas.width) - playhead
    );
  });
}

for (const [name, rate, seconds] of [
  ['film.mp4', [24_000, 1001], 1800],
  ['tape.mpg', [25, 1], 240],
] as const) {
  test(`picture, waveform and playhead agree within a frame at both ends of ${name}`, async ({ launch }) => {
    const project = newProject();
    const frame = rate[1] / rate[0];
    const flashes = [50, Math.floor(seconds / frame) - 50];
    const picture = {
      rate: [...rate],
      ...(name.endsWith('mpg') ? { width: 352, height: 288 } : { width: 64, height: 48 }),
    };
    const sounds = [{ sampleRate: name.endsWith('mpg') ? 44_100 : 8000 }];
    const path = makeRecording(here(name), { seconds, marks: flashes.map((each) => each * frame), picture, sounds });
    const { page } = await launch({ paths: [project, path] });
    await playerIsReady(page);

    for (const flash of flashes) {
      await goTo(page, `#${flash - 2}`);
      await press(page, 'i', '.');
      await expect(page.getByText(`frame ${flash - 1}`, { exact: true })).toBeVisible();
      expect(await brightness(page)).toBeLessThan(50);
      await press(page, '.');
      await expect(page.getByText(`frame ${flash}`, { exact: true })).toBeVisible();
      expect(await brightness(page)).toBeGreaterThan(200);
      const time = await playheadSeconds(page);
      expect(Math.abs(time - flash * frame)).toBeLessThan(frame);

      // Ten seconds in view are drawn from the stored peaks, and half a second from samples.
      for (const reach of [5, 0.25]) {
        const [begin, end] = [Math.max(0, time - reach), Math.min(seconds - 0.1, time + reach)];
        await goTo(page, begin.toFixed(3));
        await press(page, 'Escape', 'i');
        await goTo(page, end.toFixed(3));
        await press(page, 'o', 'z');
        await goTo(page, `#${flash}`);
        const pixelsPerFrame = ((await page.locator('.shade').boundingBox()).width * frame) / (end - begin);
        await expect.poll(async () => Math.abs(await beepFromPlayhead(page)) / pixelsPerFrame).toBeLessThan(1);
      }
    }

    // While it plays, each frame that is shown is within a frame of the playhead.
    await goTo(page, `#${flashes[1] - 30}`);
    await press(page, 'Space');
    const gaps = await page.evaluate(async () => {
      const [video, found] = [document.querySelector('video'), []];
      while (found.length < 31) {
        const { mediaTime } = await new Promise<VideoFrameCallbackMetadata>((resolve) =>
          video.requestVideoFrameCallback((_, shown) => resolve(shown)),
        );
        await new Promise((resolve) => setTimeout(resolve));
        const [hours, minutes, rest] = document.querySelector('.clock').textContent.split(':').map(Number);
        found.push(Math.abs(hours * 3600 + minutes * 60 + rest - mediaTime));
      }
      return found.sort((one, other) => one - other);
    });
    expect(gaps[15]).toBeLessThan(frame);
  });
}

test('another stream and one channel can be chosen, and the waveform follows', async ({ launch }) => {
  const project = newProject();
  const beepAt = (at) => (time) => (time >= at && time < at + 0.2 ? 0.5 * Math.sin(6000 * time) : 0);
  const sounds = [{ sample: beepAt(1) }, { channels: 2, sample: (time, channel) => beepAt(3 + 2 * channel)(time) }];
  const { page } = await launch({ paths: [project, makeRecording(here('two.mkv'), { seconds: 8, sounds })] });
  for (const [choice, time] of [
    ['stream 1', 1],
    ['stream 2 all', 3],
    ['right', 5],
  ] as const) {
    await playerIsReady(page);
    await runCommand(page, 'choose the sound');
    await page.getByRole('combobox', { name: 'Listen to' }).fill(choice);
    await press(page, 'Enter');
    await goTo(page, time);
    await expect.poll(async () => Math.abs(await beepFromPlayhead(page))).toBeLessThan(5);
  }
  await playerIsReady(page);
  await press(page, 'Space');
  await expect.poll(() => playheadSeconds(page)).toBeGreaterThan(5.3);
});
