import { expect, test } from 'vitest';
import { differenceEnergy, separateEnergy, teagerEnergy } from './teager.ts';

test.each([0.1, 1, 2.9])('a tone of %f radians a sample has the energy of the closed form', (frequency) => {
  const tone = Array.from({ length: 9 }, (_, n) => 0.7 * Math.cos(frequency * n + 0.3));
  expect(teagerEnergy(tone, 4)).toBeCloseTo((0.7 * Math.sin(frequency)) ** 2, 10);
  const found = separateEnergy(teagerEnergy(tone, 4), differenceEnergy(tone, 4));
  expect(found.amplitude).toBeCloseTo(0.7, 8);
  expect(found.frequency).toBeCloseTo(frequency, 8);
});

test('energy separation follows the amplitude and frequency of an AM-FM signal to within 1%', () => {
  const amplitude = (n) => 1 + 0.5 * Math.cos((Math.PI * n) / 200);
  const frequency = (n) => Math.PI / 5 + (Math.PI / 25) * Math.cos((Math.PI * n) / 160);
  const phase = (n) => (Math.PI * n) / 5 + 6.4 * Math.sin((Math.PI * n) / 160);
  const signal = Array.from({ length: 1600 }, (_, n) => amplitude(n) * Math.cos(phase(n)));
  for (let n = 2; n < signal.length - 2; n++) {
    const found = separateEnergy(teagerEnergy(signal, n), differenceEnergy(signal, n));
    expect(Math.abs(found.amplitude / amplitude(n) - 1)).toBeLessThan(0.01);
    expect(Math.abs(found.frequency / frequency(n) - 1)).toBeLessThan(0.01);
  }
});

test('silence has no amplitude and no frequency', () => {
  expect(separateEnergy(0, 0)).toEqual({ amplitude: 0, frequency: 0 });
});
