import { anyOf, between, type Random } from '../../learning/random.ts';
import { rowCount, type Rows } from '../../signal/rows.ts';
import { frameEnergies, loudnessOf } from './hearing.ts';

const TALKERS = [3, 10] as const;
/** Decibels by which a sentence's loud vowels stand above the babble's mean. */
const MARGINS = [0, 26] as const;
/** A talker's spectrum is moved by up to this many bands, and tilted by up to this many nepers, to be someone else's. */
const [MOST_SHIFT, MOST_TILT] = [2, 2];

export interface Voice {
  readonly energies: Rows;
  readonly loud: number;
}

export function voiceOf(energies: Rows): Voice {
  return { energies, loud: loudnessOf(energies) };
}

/** The band energies of a sentence among other talkers, who are made from `voices`. */
export function inBabble(energies: Rows, voices: readonly Voice[], random: Random): Rows {
  const { width } = energies;
  const frames = rowCount(energies);
  const babble = new Float32Array(energies.data.length);
  for (let talker = between(...TALKERS, random); talker >= 1; talker--) {
    const { energies: voice, loud } = anyOf(voices, random);
    const start = Math.floor(random() * rowCount(voice));
    const [shift, tilt] = [
      Math.round(between(-MOST_SHIFT, MOST_SHIFT, random)),
      between(-MOST_TILT, MOST_TILT, random),
    ];
    for (let band = 0; band < width; band++) {
      const [from, gain] = [Math.max(0, Math.min(width - 1, band + shift)), Math.exp((2 * tilt * band) / width) / loud];
      for (let frame = 0; frame < frames; frame++)
        babble[frame * width + band] += gain * voice.data[((start + frame) % rowCount(voice)) * width + from];
    }
  }
  const level = frameEnergies({ data: babble, width }).reduce((sum, each) => sum + each) / frames;
  const gain = loudnessOf(energies) / level / 10 ** (between(...MARGINS, random) / 10);
  return { data: energies.data.map((energy, at) => energy + gain * babble[at]), width };
}
