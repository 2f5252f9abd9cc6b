import { Failure } from '../../../failure.ts';
import { makeFolds } from '../../../learning/folds.ts';
import type { Random } from '../../../learning/random.ts';
import { joinRows } from '../../../signal/rows.ts';
import { requireExamples } from '../../../teaching/enough.ts';
import type { Source } from '../../../teaching/subject.ts';
import type { Progress, Sound } from '../../inputs.ts';
import { readExcerpts } from './excerpts.ts';
import { Studio } from './studio.ts';
import { makeTakes, type Take } from './takes.ts';

const LEAST_EXAMPLES = 3;
/** Asked only where there is one label. */
const LEAST_BACKGROUND_SECONDS = 5;
/** Teaching time grows faster than their number. */
export const MOST_LABELS = 200;
export const FOLDS = 4;
/** The share of the time that goes to decoding. */
const READING = 0.5;

export interface Lessons {
  readonly labels: readonly string[];
  readonly takes: readonly Take[];
  readonly folds: number;
}

export async function prepareLessons(
  sources: readonly Source[],
  speech: Sound,
  random: Random,
  progress: Progress,
): Promise<Lessons> {
  const labels = requireExamples(sources, LEAST_EXAMPLES, LEAST_BACKGROUND_SECONDS);
  if (labels.length > MOST_LABELS)
    throw new Failure(`Sounds can be taught with at most ${MOST_LABELS} labels, and there are ${labels.length}.`);
  const excerpts = await readExcerpts(sources, labels, random, (share) => progress(READING * share));
  const items = excerpts.map(({ stretch, kind }) => ({ group: stretch.group, label: labels[kind] }));
  const folds = makeFolds(items, FOLDS, random).map(({ test }) => test.map((at) => excerpts[at]));
  const chunks = await Array.fromAsync(speech.samples(), (data) => ({ data, width: 1 }));
  const studio = new Studio(joinRows(chunks).data, random);
  const takes = makeTakes(folds, labels.length, studio, random, (share) => progress(READING + (1 - READING) * share));
  return { labels, takes, folds: folds.length };
}
