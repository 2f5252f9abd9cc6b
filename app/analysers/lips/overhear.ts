import { Envelope } from '../../signal/envelope.ts';
import { SAMPLE_RATE, type Sound } from '../inputs.ts';

/** Hertz. The upper formants of vowels, whose strength rises and falls with the jaw. */
const VOWEL_BAND = [1200, 3000] as const;

/** The same sound, which fills an envelope as it is read, so that lips cost no second decoding. */
export function overhear(sound: Sound): { sound: Sound; envelope: Envelope } {
  const envelope = new Envelope(SAMPLE_RATE, ...VOWEL_BAND);
  async function* samples(): AsyncGenerator<Float32Array> {
    for await (const chunk of sound.samples()) {
      envelope.hear(chunk);
      yield chunk;
    }
  }
  return { sound: { ...sound, samples }, envelope };
}
