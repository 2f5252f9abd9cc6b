import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { SAMPLE_RATE, type Sound } from '#app/analysers/inputs.ts';
import { fromSeconds, toSeconds } from '#app/annotation/time.ts';
import type { Random } from '#app/learning/random.ts';
import { addScaled, dot } from '#app/learning/vectors.ts';
import { CORPUS } from '../voices/material.ts';
import { samplesOf } from '../voices/wav.ts';
import type { Clip } from './corpus.ts';

/** Eight other GRID talkers. They say the same words, which makes their babble a hard one. */
const TALKERS = ['s2', 's3', 's4', 's5', 's10', 's16', 's20', 's22'];
const SENTENCES_EACH = 4;
/** A sentence runs from its first sample to its last that reach this share of its peak. */
const SOUNDING = 0.1;

const powerOf = (samples: Float32Array): number => dot(samples, samples) / samples.length;

/** Each talker's sentences, without the pauses about them, at equal power. */
export function babblers(): Promise<Float32Array[]> {
  return Array.fromAsync(TALKERS, async (talker) => {
    const folder = join(CORPUS, 'talkers/studio', talker);
    const sentences = await Array.fromAsync(readdirSync(folder).sort().slice(0, SENTENCES_EACH), async (name) => {
      const samples = await samplesOf(join(folder, name));
      const least = SOUNDING * samples.reduce((most, sample) => Math.max(most, sample), 0);
      const sounds = (sample: number): boolean => sample > least;
      const said = samples.slice(samples.findIndex(sounds), samples.findLastIndex(sounds));
      const gain = powerOf(said) ** -0.5;
      return Array.from(said, (sample) => gain * sample);
    });
    return Float32Array.from(sentences.flat());
  });
}

/** The sentence in unbroken babble. From its first word to its last, its power is `decibels` above the babble's. */
export function inBabble(
  { words }: Clip,
  samples: Float32Array,
  talkers: readonly Float32Array[],
  decibels: number,
  random: Random,
): Sound {
  const babble = new Float32Array(samples.length);
  for (const talker of talkers) {
    const start = Math.floor(random() * talker.length);
    for (let at = 0; at < babble.length; at++) babble[at] += talker[(start + at) % talker.length];
  }
  const [from, to] = [words[0].begin, words.at(-1)!.end].map((time) => toSeconds(time) * SAMPLE_RATE);
  const ratio = powerOf(samples.subarray(from, to)) / powerOf(babble.subarray(from, to));
  const mix = samples.slice();
  addScaled(mix, babble, Math.sqrt(ratio / 10 ** (decibels / 10)));
  return {
    duration: fromSeconds(mix.length / SAMPLE_RATE),
    async *samples() {
      yield mix;
    },
  };
}
