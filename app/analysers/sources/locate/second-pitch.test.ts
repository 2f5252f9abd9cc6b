import { expect, test } from 'vitest';
import { seeded } from '../../../learning/random.ts';
import { secondPitchShare } from './second-pitch.ts';

const sound = (sample: (time: number) => number) => Float32Array.from({ length: 8000 }, (_, at) => sample(at / 16_000));
const voice = (hertz: number, time: number) =>
  [1, 2, 3, 4, 5, 6].reduce((sum, harmonic) => sum + Math.sin(2 * Math.PI * harmonic * hertz * time) / 10, 0);

test('two pitches are told from one, from one in noise, and from silence', () => {
  const random = seeded(1);
  expect(secondPitchShare(sound((time) => voice(110, time) + voice(187, time)))).toBeGreaterThan(0.8);
  expect(secondPitchShare(sound((time) => voice(110, time)))).toBe(0);
  expect(secondPitchShare(sound((time) => voice(110, time) + random() - 0.5))).toBe(0);
  expect([secondPitchShare(sound(() => 0)), secondPitchShare(new Float32Array(9))]).toEqual([0, 0]);
});
