import type { Labelled } from '../../../annotation/segment.ts';
import type { Micros } from '../../../annotation/time.ts';
import { STEP, stepsIn } from '../curves.ts';
import { sentencesOf } from './words.ts';

/** Gives each step the weight of the word that is spoken in it. Null without words, or if they are not English. */
export async function textSaliency(words: readonly Labelled[], duration: Micros): Promise<Float32Array | null> {
  if (words.length === 0) return null;
  // Its lexicon takes a while to unpack.
  const { isEnglish, weighWords } = await import('./tagger.ts');
  if (!isEnglish(words.map(({ label }) => label))) return null;
  const weights = weighWords(sentencesOf(words).map((sentence) => sentence.map(({ label }) => label))).flat();
  const curve = new Float32Array(stepsIn(duration));
  words.forEach(({ begin, end }, index) => {
    const first = Math.round(begin / STEP);
    for (let step = first; step < Math.max(first + 1, Math.round(end / STEP)); step++) {
      curve[step] = Math.max(curve[step], weights[index]);
    }
  });
  return curve;
}
