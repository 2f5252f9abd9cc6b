import { expect, test } from 'vitest';
import { bandGains, MelBank } from './mel.ts';
import { mfcc } from './mfcc.ts';

const tone = (hertz, gain) =>
  Float32Array.from({ length: 1600 }, (_, n) => gain * Math.sin((2 * Math.PI * hertz * n) / 16_000));
const bank = new MelBank(16_000, 40);

test.each([3, 20, 38])('a tone at the centre of band %i is loudest there, by the square of its gain', (band) => {
  const mel = (hertz) => 2595 * Math.log10(1 + hertz / 700);
  const hertz = 700 * (10 ** ((mel(20) + ((band + 1) * (mel(8000) - mel(20))) / 41) / 2595) - 1);
  const [soft, loud] = [0.1, 0.3].map((gain) => bank.logEnergies(tone(hertz, gain), 2, 3).data);
  expect(soft.indexOf(Math.max(...soft))).toBe(band);
  expect(loud[band] - soft[band]).toBeCloseTo(Math.log(9), 4);
});

test('silence and frames past the end stay finite', () => {
  expect(bank.logEnergies(new Float32Array(170), 0, 2).data.every(Number.isFinite)).toBe(true);
});

test('a ripple across the bands is one cepstral coefficient, whatever the loudness', () => {
  const data = Float32Array.from({ length: 32 }, (_, band) => 7 + Math.cos((Math.PI * 3 * (band + 0.5)) / 32));
  mfcc({ data, width: 32 }, 5).data.forEach((value, index) => expect(value).toBeCloseTo(index === 2 ? 4 : 0, 4));
});

test.each([300, 1000, 6000])('band gains give back the mean square of a tone at %i Hz', (hertz) => {
  const tone = Float32Array.from({ length: 400 }, (_, at) => Math.sin((2 * Math.PI * hertz * at) / 16_000));
  const { data } = new MelBank(16_000, 64).logEnergies(tone, 0, 1);
  expect(bandGains(16_000, 64).reduce((sum, gain, band) => sum + gain * Math.exp(data[band]), 0)).toBeCloseTo(0.5, 1);
});
