import { lengthOf, toSeconds, type Span } from '../annotation/time.ts';
import type { Label } from '../annotation/track.ts';
import { addScaled, dot } from '../learning/vectors.ts';
import { rulesOut } from './cast.ts';
import type { Recognition } from './reviewing.ts';

/** A label, by its surest segments. */
export interface Likeness {
  readonly label: Label;
  readonly mean: Float32Array;
  readonly example: Recognition['example'];
}

/** Another day and another room lower a cosine, and a wrong suggestion costs one key, so the bar is a little lower. */
const LENIENCY = 0.85;

/**
 * The dot product of two of these is the average cosine between their segments, as if each had been long. For voices,
 * `halfReliableSeconds` is the length of speech whose embedding is half voice and half chance.
 */
export function meanOf(
  segments: readonly (Span & { readonly vector: Float32Array })[],
  halfReliableSeconds: number,
): Float32Array {
  const mean = new Float32Array(segments[0].vector.length);
  let total = 0;
  for (const segment of segments) {
    const seconds = toSeconds(lengthOf(segment));
    addScaled(mean, segment.vector, seconds);
    total += seconds * Math.sqrt(seconds / (seconds + halfReliableSeconds)) || 0;
  }
  return mean.map((value) => value / total);
}

/**
 * For each unnamed label, the named one that it is most like, if it is like enough and has not been ruled out.
 * `threshold` is the model's: the average cosine at which two groups are one person.
 */
export function recognise(unnamed: readonly Likeness[], named: readonly Likeness[], threshold: number): Recognition[] {
  return unnamed.flatMap((each) => {
    const [best] = named
      .filter(({ label }) => !rulesOut(each.label, { role: 'people', text: label.text }))
      .map((other) => ({ other, similarity: dot(each.mean, other.mean) }))
      .filter(({ similarity }) => similarity >= LENIENCY * threshold)
      .sort((one, other) => other.similarity - one.similarity);
    if (!best) return [];
    const { label, example } = best.other;
    return { labelId: each.label.id, name: label.text, personId: label.personId, similarity: best.similarity, example };
  });
}
