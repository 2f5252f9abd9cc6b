import { expect, test } from '@playwright/test';
import { HINDRANCES, KILLS, runTrials } from '../scripts/faults/trials.ts';

// `npm run faults` runs hundreds of these.
for (const [what, trials] of [
  ['the app, the command or a worker is killed', KILLS.slice(0, 4)],
  ['a download is cut, the disk is full or the folder is read-only', HINDRANCES.slice(0, 3)],
]) {
  test(`nothing is lost or left behind when ${what}`, async () => {
    test.skip(process.platform === 'win32', 'It needs process groups and ulimit.');
    test.slow();
    expect(await Array.fromAsync(runTrials(trials, 'test'))).toMatchObject(
      trials.map(([name]) => ({ name, problem: null })),
    );
  });
}
