import { expect, test } from 'vitest';
import { findSpeech } from './speech.ts';

/** Where speech is found, to the second, when syllables of the given periodicity last a second from each given time. */
function found(bursts) {
  const [loudness, voicing] = [new Float32Array(2000).fill(-60), new Float32Array(2000)];
  for (const [second, periodicity] of bursts) {
    for (let frame = 0; frame < 100; frame++) loudness[100 * second + frame] = -30 + 10 * Math.sin(frame / 3);
    voicing.fill(periodicity, 100 * second, 100 * second + 100);
  }
  return findSpeech({ loudness, voicing }).map(({ from }) => Math.round(from / 100));
}

test('a blurred pitch is speech beside plain speech, and noise away from it', () => {
  expect(
    found([
      [2, 0.55],
      [4, 0.9],
      [6, 0.55],
      [15, 0.55],
    ]),
  ).toEqual([2, 4, 6]);
});

test('a sound with no pitch is not speech even beside speech', () => {
  expect(
    found([
      [4, 0.9],
      [6, 0.3],
    ]),
  ).toEqual([4]);
});
