import { Failure } from '#app/failure.ts';
import type { Figure } from '../figure.ts';
import { measureCuts } from './cuts.ts';
import { measureFaces } from './faces.ts';
import { fullHd, game, hasCorpus } from './inputs.ts';
import { LENGTHS, measureLinks } from './links.ts';
import { measureAgainstDecoding, measureAgainstSherpa, measureTenfold } from './speed.ts';

const PARTS: Readonly<Record<string, () => Promise<Figure[]>>> = {
  faces: measureFaces,
  links: () => measureLinks(LENGTHS.usual),
  'short-links': () => measureLinks(LENGTHS.short),
  cuts: measureCuts,
  game: async () => measureAgainstSherpa(await game()),
  hd: async () => measureAgainstDecoding(await fullHd()),
  long: async () => measureTenfold(await game()),
};

/** Runs the parts that are named, or else all. */
export async function measure(names: readonly string[]): Promise<Figure[]> {
  const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
  if (unknown) throw new Failure(`The index benchmark has no part "${unknown}": ${Object.keys(PARTS).join(', ')}.`);
  if (!hasCorpus) {
    console.error('The index benchmark is skipped, because it reads ../shared/corpus, which is absent.');
    return [];
  }
  const figures: Figure[] = [];
  for (const name of names.length > 0 ? names : Object.keys(PARTS)) figures.push(...(await PARTS[name]()));
  return figures;
}
