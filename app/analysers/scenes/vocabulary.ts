import { fitDictionary, localCoder, NEIGHBOURS, type LocalCodes } from '../../learning/local-coding.ts';
import { fitMixture, mixtureSums, type Mixture } from '../../learning/mixture.ts';
import { fitPca, project, type Projection } from '../../learning/pca.ts';
import { shuffled, type Random } from '../../learning/random.ts';
import { supervector } from '../../learning/supervector.ts';
import { addScaled, unit } from '../../learning/vectors.ts';
import { joinRows, rowCount, sideBySide, sliceRows, type Rows } from '../../signal/rows.ts';
import type { Glimpse } from './glimpse.ts';
import { CUES, patchesOf, PLACE_WIDTH, type Cue, type CueName } from './patches.ts';

/** A vocabulary is learnt from this many patches for each of its atoms, out of this many glimpses at most. */
const [PATCHES_PER_ATOM, MOST_GLIMPSES] = [40, 200];
/** Patches that move a Gaussian's mean half of the way to their own. */
const RELEVANCE = 8;
/** How much the adapted weights count beside the adapted means. */
const WEIGHTS_GAIN = 0.6;
/** Codes are pooled over the whole picture, and over grids of these many parts a side: odd, so that each has a middle. */
const PYRAMID = [1, 3, 5];
const REGIONS = PYRAMID.reduce((sum, parts) => sum + parts * parts, 0);

export const CODINGS = ['supervector', 'sparse'] as const;
export type Coding = (typeof CODINGS)[number];

/** What patches of one cue are usually like. It is learnt without labels. */
export interface Vocabulary {
  readonly cue: CueName;
  readonly projection: Projection;
  /** Over projected patches with their places, so that a Gaussian can stand for a thing in one part of the picture. */
  readonly mixture: Mixture;
  readonly dictionary: Rows;
}

/** Null where the cue is all but absent, as motion is from photographs. */
export function learnVocabulary(name: CueName, glimpses: readonly Glimpse[], random: Random): Vocabulary | null {
  const cue = CUES[name];
  const all = shuffled(glimpses, random)
    .slice(0, MOST_GLIMPSES)
    .map((glimpse) => patchesOf(glimpse, cue));
  const picked = shuffled(
    all.flatMap((patches) => Array.from({ length: rowCount(patches.places) }, (_, row) => ({ patches, row }))),
    random,
  ).slice(0, PATCHES_PER_ATOM * cue.atoms);
  if (picked.length < cue.atoms) return null;
  const [values, places] = (['values', 'places'] as const).map((part) =>
    joinRows(picked.map(({ patches, row }) => sliceRows(patches[part], row, row + 1))),
  );
  const { mean, axes } = fitPca(values, cue.dimensions);
  const projected = project({ mean, axes }, values);
  return {
    cue: name,
    projection: { mean, axes },
    mixture: fitMixture(sideBySide([projected, places]), cue.gaussians),
    dictionary: fitDictionary(projected, cue.atoms, random),
  };
}

/** For each vocabulary, a vector for each of `CODINGS`. */
export type Description = readonly Float32Array[];

/** Each vector has unit length, or is zero where the glimpse has no patch of that cue. */
export function describer(vocabularies: readonly Vocabulary[]): (glimpse: Glimpse) => Description {
  const coders = vocabularies.map(({ dictionary }) => localCoder(dictionary));
  return (glimpse) =>
    vocabularies.flatMap(({ cue, projection, mixture }, index) => {
      const { values, places } = patchesOf(glimpse, CUES[cue]);
      const projected = project(projection, values);
      const adapted = adapt(mixture, sideBySide([projected, places]));
      return [adapted, pool(coders[index](projected), places, CUES[cue].atoms)].map(unit);
    });
}

/** The lengths of a cue's vectors. */
export function vectorLengths({ dimensions, gaussians, atoms }: Cue): number[] {
  return [gaussians * (dimensions + PLACE_WIDTH) + gaussians, atoms * REGIONS];
}

/** The supervector of means, then the roots of the weights: of a cue that is often absent, being there says most. */
function adapt(mixture: Mixture, patches: Rows): Float32Array {
  const sums = mixtureSums(mixture, patches);
  const adapted = new Float32Array(sums.offsets.length + sums.counts.length);
  adapted.set(unit(supervector(mixture, sums, RELEVANCE)));
  addScaled(adapted.subarray(sums.offsets.length), unit(sums.counts.map(Math.sqrt)), WEIGHTS_GAIN);
  return adapted;
}

/** The greatest share that each atom has of any patch, in each region. */
function pool({ atoms, shares }: LocalCodes, { data: places }: Rows, size: number): Float32Array {
  const pooled = new Float32Array(size * REGIONS);
  let firstRegion = 0;
  for (const parts of PYRAMID) {
    for (let patch = 0; 2 * patch < places.length; patch++) {
      const region =
        firstRegion + Math.floor(places[2 * patch + 1] * parts) * parts + Math.floor(places[2 * patch] * parts);
      for (let at = patch * NEIGHBOURS; at < (patch + 1) * NEIGHBOURS; at++) {
        const place = region * size + atoms[at];
        pooled[place] = Math.max(pooled[place], shares[at]);
      }
    }
    firstRegion += parts * parts;
  }
  return pooled;
}
