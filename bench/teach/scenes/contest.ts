import { fitDetectors, FULL_RECIPE, lessonOf, scoresOf, type Recipe } from '#app/analysers/scenes/classifier.ts';
import type { Glimpse } from '#app/analysers/scenes/glimpse.ts';
import { learnVocabularies, meanDescription, watchSpans } from '#app/analysers/scenes/study.ts';
import { describer, type Description } from '#app/analysers/scenes/vocabulary.ts';
import { seeded } from '#app/learning/random.ts';
import { dot } from '#app/learning/vectors.ts';
import type { Source } from '#app/teaching/subject.ts';

export const BASELINE = 'nearest neighbour by pixels';
export const SAME_FEATURES = 'nearest neighbour by the same features';
const RECIPES: Readonly<Record<string, Recipe>> = {
  supervector: { codings: ['supervector'], gamma: 0 },
  'supervector, normalised': { ...FULL_RECIPE, codings: ['supervector'] },
  'sparse codes': { codings: ['sparse'], gamma: 0 },
  combined: { ...FULL_RECIPE, gamma: 0 },
  'combined, normalised': FULL_RECIPE,
};
/** Pixels each way in the baseline's thumbnails. */
const THUMBNAIL = 28;

/** For each way of labelling, whether it got each example of `tested` right after learning from `taught` alone. */
export async function contest(
  taught: readonly Source[],
  tested: readonly Source[],
  recipes = RECIPES,
): Promise<Map<string, boolean[]>> {
  const [known, unknown] = [taught, tested].map((sources) =>
    sources.flatMap((source) => source.examples.map((example) => ({ ...example, source }))),
  );
  const watched = [await watchSpans(known, () => {}), await watchSpans(unknown, () => {})];
  const describe = describer(learnVocabularies(watched[0].flat(), seeded(1)));
  const described = watched.map((side) => side.map((glimpses) => meanDescription(glimpses.map(describe))));
  const labels = [...new Set(known.map(({ label }) => label))];
  const lesson = lessonOf(
    described[0],
    known.map(({ label }) => labels.indexOf(label)),
    labels.length,
  );

  const marked = (given: readonly number[]): boolean[] => given.map((kind, at) => labels[kind] === unknown[at].label);
  const byNeighbour = ([from, to]: readonly Description[][]): boolean[] =>
    marked(nearestOf(from, to).map((at) => lesson.classes[at]));
  const results = new Map([
    [BASELINE, byNeighbour(watched.map((side) => side.map((glimpses) => meanDescription(glimpses.map(thumbnail)))))],
    [SAME_FEATURES, byNeighbour(described)],
  ]);
  for (const [name, recipe] of Object.entries(recipes)) {
    const detectors = fitDetectors(lesson, recipe);
    results.set(name, marked(described[1].map((description) => greatest(scoresOf(detectors, description)))));
  }
  return results;
}

/** By Euclidean distance. */
function nearestOf(known: readonly Description[], unknown: readonly Description[]): number[] {
  const product = (one: Description, other: Description): number =>
    one.reduce((sum, vector, part) => sum + dot(vector, other[part]), 0);
  const halfSquares = known.map((each) => product(each, each) / 2);
  return unknown.map((each) =>
    greatest(Float32Array.from(known, (other, at) => product(each, other) - halfSquares[at])),
  );
}

function greatest(values: Float32Array): number {
  return values.indexOf(Math.max(...values));
}

function thumbnail({ image: { width, height, data } }: Glimpse): Description {
  const [sums, counts] = [0, 0].map(() => new Float32Array(3 * THUMBNAIL ** 2));
  data.forEach((level, at) => {
    const pixel = Math.floor(at / 3);
    const [column, row] = [(pixel % width) / width, Math.floor(pixel / width) / height];
    const place = 3 * (Math.floor(row * THUMBNAIL) * THUMBNAIL + Math.floor(column * THUMBNAIL)) + (at % 3);
    sums[place] += level / 255;
    counts[place]++;
  });
  return [sums.map((sum, at) => sum / counts[at])];
}
