import type { Span } from '../../annotation/time.ts';
import type { Random } from '../../learning/random.ts';
import { addScaled } from '../../learning/vectors.ts';
import type { Material } from '../../teaching/subject.ts';
import type { Progress } from '../inputs.ts';
import type { Glimpse } from './glimpse.ts';
import { CUE_NAMES } from './patches.ts';
import { glimpsesIn } from './sampling.ts';
import { learnVocabulary, type Description, type Vocabulary } from './vocabulary.ts';

/** Glimpses of each example: as many as a budget for all of them allows, within bounds. */
const GLIMPSES = { budget: 300, fewest: 3, most: 8 };

/** The glimpses of each span. Each file is read once. */
export async function watchSpans(
  spans: readonly (Span & { readonly source: Material })[],
  progress: Progress,
): Promise<Glimpse[][]> {
  const count = Math.min(GLIMPSES.most, Math.max(GLIMPSES.fewest, Math.round(GLIMPSES.budget / spans.length)));
  const glimpses: Glimpse[][] = [];
  let done = 0;
  for (const [source, places] of Map.groupBy(spans.keys(), (place) => spans[place].source)) {
    const tell: Progress = (share) => progress((done + share * places.length) / spans.length);
    const found = await glimpsesIn(
      source.picture(),
      places.map((place) => spans[place]),
      count,
      tell,
    );
    places.forEach((place, index) => (glimpses[place] = found[index]));
    done += places.length;
  }
  return glimpses;
}

export function learnVocabularies(glimpses: readonly Glimpse[], random: Random): Vocabulary[] {
  return CUE_NAMES.flatMap((cue) => learnVocabulary(cue, glimpses, random) ?? []);
}

/** A span is the mean of its glimpses. Detectors are linear, so its score is the mean of theirs too. */
export function meanDescription(descriptions: readonly Description[]): Description {
  return descriptions[0].map(({ length }, part) => {
    const mean = new Float32Array(length);
    for (const description of descriptions) addScaled(mean, description[part], 1 / descriptions.length);
    return mean;
  });
}
