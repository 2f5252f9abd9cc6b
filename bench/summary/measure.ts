import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '#app/failure.ts';
import type { Figure } from '../figure.ts';
import { measureEvents } from './events.ts';
import { CORPUS } from './planted.ts';
import { measureLengths, measureSync } from './rendered.ts';
import { measureSpeed } from './speed.ts';

/** Tuning used the seeds 1 and 2. */
const SEEDS = [801, 802, 803];
const SAMPLE = join(import.meta.dirname, '../../resources/sample/quiz.mp4');
const FOOTAGE = ['tears-of-steel.webm', 'friday.mp4'].map((name) => join(CORPUS, 'footage', name));

const hasCorpus = existsSync(CORPUS);
const PARTS: Readonly<Record<string, { needsCorpus?: true; measure: () => Promise<Figure[]> }>> = {
  length: { measure: () => measureLengths([SAMPLE, ...(hasCorpus ? FOOTAGE : [])]) },
  sync: { measure: measureSync },
  events: { needsCorpus: true, measure: () => measureEvents(SEEDS) },
  speed: { needsCorpus: true, measure: measureSpeed },
};

/** `npm run bench -- summary [PART...]` */
export async function measure(args: readonly string[]): Promise<Figure[]> {
  const names = Object.keys(PARTS);
  if (args.some((name) => !names.includes(name))) throw new Failure(`Choose among ${names.join(', ')}.`);
  const figures: Figure[] = [];
  for (const name of args.length > 0 ? args : names) {
    if (PARTS[name].needsCorpus && !hasCorpus) console.error(`Skipping ${name}, which needs ../shared/corpus.`);
    else figures.push(...(await PARTS[name].measure()));
  }
  return figures;
}
