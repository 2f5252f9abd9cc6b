import { MelBank } from '../../../signal/mel.ts';
import { centreColumns, type Rows } from '../../../signal/rows.ts';
import { SAMPLE_RATE } from '../../inputs.ts';
import { HOP } from '../runs.ts';

const SYLLABLE_SAMPLES = SAMPLE_RATE / 5;
/** Pitch and formants in hertz, of a low and a high voice. With no pitch, the syllable is a hiss. */
const SYLLABLES = [
  { pitch: 100, formants: [730, 1090, 2440] },
  { pitch: 130, formants: [270, 2290, 3010] },
  { pitch: 0, formants: [4500, 6500] },
  { pitch: 110, formants: [300, 870, 2240] },
  { pitch: 220, formants: [860, 2050, 2850] },
  { pitch: 0, formants: [2500, 3500] },
  { pitch: 300, formants: [590, 920, 2710] },
  { pitch: 200, formants: [310, 2790, 3310] },
];
/** The pole radius of a formant about 100 Hz wide. */
const RESONANCE = 0.98;
const BACKGROUND_NOISE = 1e-3;

/**
 * Features of made-up syllables, which drive a speaker network over the ranges that speech does. Unlike a sample of the
 * recording they are always the same, so embeddings can be compared between recordings.
 */
export function babble(bands: number): Rows {
  const samples = new Float32Array(SYLLABLES.length * SYLLABLE_SAMPLES);
  let seed = 1;
  const noise = (): number => (seed = (seed * 16_807) % 2_147_483_647) / 2_147_483_647 - 0.5;
  SYLLABLES.forEach(({ pitch, formants }, index) => {
    const resonators = formants.map((hertz) => ({
      pull: 2 * RESONANCE * Math.cos((2 * Math.PI * hertz) / SAMPLE_RATE),
      last: 0,
      older: 0,
    }));
    for (let at = 0; at < SYLLABLE_SAMPLES; at++) {
      const source = pitch ? Number(at % Math.round(SAMPLE_RATE / pitch) === 0) : noise() / 10;
      let sound = 0;
      for (const each of resonators) {
        [each.last, each.older] = [source + each.pull * each.last - RESONANCE ** 2 * each.older, each.last];
        sound += each.last;
      }
      const swell = Math.sin((Math.PI * at) / SYLLABLE_SAMPLES) ** 4;
      samples[index * SYLLABLE_SAMPLES + at] = swell * sound + BACKGROUND_NOISE * noise();
    }
  });
  const features = new MelBank(SAMPLE_RATE, bands).logEnergies(samples, 0, samples.length / HOP);
  centreColumns(features);
  return features;
}
