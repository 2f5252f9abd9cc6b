import { anyOf, between, normal, seeded } from '../../learning/random.ts';
import { SAMPLE_RATE } from '../inputs.ts';

const SLOTS = [
  { red: 'R EH D', blue: 'B L UW' },
  { one: 'W AH N', two: 'T UW', six: 'S IH K S' },
];
export const USED_PHONES = [...new Set(SLOTS.flatMap(Object.values).join(' ').split(' '))];

/** Sentences of a colour and a digit, in which each phone is a tone of its own. */
export function talk(sentences, seed) {
  const random = seeded(seed);
  const [words, phones] = [[], []];
  let time = 400_000;
  for (let sentence = 0; sentence < sentences; sentence++, time += 700_000) {
    for (const slot of SLOTS) {
      const [label, begin] = [anyOf(Object.keys(slot), random), time];
      for (const phone of slot[label].split(' '))
        phones.push({ label: phone, begin: time, end: (time += 1000 * Math.round(between(60, 110, random))) });
      words.push({ label, begin, end: time, group: `${sentence}` });
    }
  }
  const sampleAt = (micros) => (micros * SAMPLE_RATE) / 1e6;
  const samples = Float32Array.from({ length: sampleAt(time) }, () => 0.002 * normal(random));
  for (const { label, begin, end } of phones) {
    const pace = (2 * Math.PI * 300 * 1.25 ** USED_PHONES.indexOf(label)) / SAMPLE_RATE;
    for (let at = sampleAt(begin); at < sampleAt(end); at++) samples[at] += 0.2 * Math.sin(pace * at);
  }
  return { words, phones, samples, duration: time };
}
