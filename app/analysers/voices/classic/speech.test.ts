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

test('only syllables with a plain pitch are speech, even beside speech', () => {
  const bursts = [
    [2, 0.3],
    [4, 0.9],
    [6, 0.55],
    [15, 0.7],
  ];
  expect(found(bursts)).toEqual([4, 15]);
});
