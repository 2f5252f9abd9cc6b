import { gaussianKernel, gramAmong, gramMatrix, kernelRow } from '../../learning/kernels.ts';
import type { Mixture } from '../../learning/mixture.ts';
import type { Random } from '../../learning/random.ts';
import { fitStandard, standardise, type Standard } from '../../learning/standardise.ts';
import { fitMargins, marginScores, type Margin } from '../../learning/svm.ts';
import { dot, unit } from '../../learning/vectors.ts';
import { joinRows, type Rows } from '../../signal/rows.ts';
import { fitUniverse, supervectorOf, textureOf, type HeardSteps } from './description.ts';

/** Of a specimen inside the margin: high, as suits a kernel that is one between a sound and itself. */
const COST = 10;
/** Of the kernel. The texture has the rest. */
const SUPERVECTOR_SHARE = 0.2;
/** Standard deviations beyond which a statistic says no more. */
const LIMIT = 3;

interface Description {
  readonly texture: Float32Array;
  readonly supervector: Float32Array;
}

/** A support vector machine that judges a stretch of sound as a whole. */
export interface Rescorer {
  readonly universe: Mixture;
  readonly standard: Standard;
  readonly supports: readonly Description[];
  /** One for each kind. */
  readonly margins: readonly Margin[];
}

export interface Specimen extends HeardSteps {
  readonly kind: number;
  readonly fold: number;
}

/** Also gives each specimen's scores from a machine that was taught by the other folds. */
export function fitRescorer(
  specimens: readonly Specimen[],
  kinds: number,
  random: Random,
): { rescorer: Rescorer; heldOut: Float64Array[] } {
  const universe = fitUniverse(specimens, random);
  const textures = specimens.map(textureOf);
  const standard = fitStandard(joinRows(textures));
  const descriptions = specimens.map((specimen, at) => describe({ universe, standard }, specimen, textures[at]));
  const gram = gramMatrix(descriptions, likeness);
  const marginsFrom = (members: readonly number[]): Margin[] =>
    fitMargins(
      gramAmong(gram, members),
      members.map((member) => specimens[member].kind),
      kinds,
      COST,
    );

  const everyone = [...specimens.keys()];
  const heldOut: Float64Array[] = [];
  for (const [fold, held] of Map.groupBy(everyone, (at) => specimens[at].fold)) {
    const rest = everyone.filter((at) => specimens[at].fold !== fold);
    const margins = marginsFrom(rest);
    for (const at of held) heldOut[at] = marginScores(margins, kernelRow(gram, at, rest));
  }

  const all = marginsFrom(everyone);
  const needed = everyone.filter((at) => all.some(({ weights }) => weights[at] !== 0));
  const margins = all.map(({ weights, bias }) => ({ weights: Float32Array.from(needed, (at) => weights[at]), bias }));
  return { rescorer: { universe, standard, margins, supports: needed.map((at) => descriptions[at]) }, heldOut };
}

/** Each kind's score: about 1 for the stretch's own, and −1 for the others. */
export function rescore(rescorer: Rescorer, stretch: HeardSteps): Float64Array {
  const description = describe(rescorer, stretch, textureOf(stretch));
  return marginScores(
    rescorer.margins,
    Float32Array.from(rescorer.supports, (support) => likeness(support, description)),
  );
}

function describe(
  { universe, standard }: Pick<Rescorer, 'universe' | 'standard'>,
  stretch: HeardSteps,
  texture: Rows,
): Description {
  return { texture: unit(standardise(standard, texture, LIMIT).data), supervector: supervectorOf(universe, stretch) };
}

function likeness(first: Description, second: Description): number {
  return (
    (1 - SUPERVECTOR_SHARE) * gaussianKernel(first.texture, second.texture) +
    SUPERVECTOR_SHARE * dot(first.supervector, second.supervector)
  );
}
