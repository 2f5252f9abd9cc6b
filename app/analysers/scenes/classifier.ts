import { gramAmong, gramMatrix } from '../../learning/kernels.ts';
import { fitMargins } from '../../learning/svm.ts';
import { addScaled, dot } from '../../learning/vectors.ts';
import { fitWccn, normaliseGram, plainWeights } from '../../learning/wccn.ts';
import type { Rows } from '../../signal/rows.ts';
import { CODINGS, type Coding, type Description } from './vocabulary.ts';

/** Of an example inside the margin. The kernel is one at most, and few examples need to be fitted closely. */
const COST = 10;
/** Where no kernel agrees with the labels, all count alike. */
const LEAST_ALIGNMENT = 1e-3;
/** A kernel that spreads less than this is the same for all pairs but for rounding. */
const LEAST_SPREAD = 1e-4;

/** Which kernels are added up, and how far within-class variation is taken out of the supervectors': γ, from 0 to 1. */
export interface Recipe {
  readonly codings: readonly Coding[];
  readonly gamma: number;
}

export const FULL_RECIPE: Recipe = { codings: CODINGS, gamma: 0.9 };

export interface Lesson {
  readonly descriptions: readonly Description[];
  /** For each vector of a description, its product between every two examples. */
  readonly grams: readonly Rows[];
  readonly classes: readonly number[];
  readonly classCount: number;
}

/** One class against the rest. Its score is `bias` plus the product of `weights` with a description. */
export interface Detector {
  readonly weights: Description;
  readonly bias: number;
}

export function lessonOf(descriptions: readonly Description[], classes: readonly number[], classCount: number): Lesson {
  const grams = descriptions[0].map((_, part) =>
    gramMatrix(
      descriptions.map((description) => description[part]),
      dot,
    ),
  );
  return { descriptions, grams, classes, classCount };
}

export function lessonAmong({ descriptions, grams, classes, classCount }: Lesson, members: readonly number[]): Lesson {
  return {
    descriptions: members.map((member) => descriptions[member]),
    grams: grams.map((gram) => gramAmong(gram, members)),
    classes: members.map((member) => classes[member]),
    classCount,
  };
}

/**
 * A support vector machine on the sum of the kernels, each weighted by how well it agrees with the labels. All are
 * linear, so the machine folds into weights, and keeps no example.
 */
export function fitDetectors({ descriptions, grams, classes, classCount }: Lesson, recipe: Recipe): Detector[] {
  const codingOf = (part: number): Coding => CODINGS[part % CODINGS.length];
  const merits = grams.map((gram, part) =>
    recipe.codings.includes(codingOf(part)) ? Math.max(LEAST_ALIGNMENT, alignment(gram, classes)) ** 2 : 0,
  );
  const shares = merits.map((merit) => merit / merits.reduce((sum, each) => sum + each));
  const width = classes.length;
  const kernels = CODINGS.map((coding) => {
    const gram = { data: new Float32Array(width * width), width };
    grams.forEach(({ data }, part) => codingOf(part) === coding && addScaled(gram.data, data, shares[part]));
    const wccn = fitWccn(gram, classes, coding === 'supervector' ? recipe.gamma : 0);
    return { wccn, gram: normaliseGram(wccn, gram) };
  });
  const combined = { data: new Float32Array(width * width), width };
  for (const { gram } of kernels) addScaled(combined.data, gram.data, 1);

  return fitMargins(combined, classes, classCount, COST).map((margin) => {
    const plain = kernels.map(({ wccn }) => plainWeights(wccn, margin.weights));
    const weights = shares.map((share, part) => {
      const total = new Float32Array(descriptions[0][part].length);
      plain[part % CODINGS.length].forEach((weight, example) => {
        if (weight * share !== 0) addScaled(total, descriptions[example][part], weight * share);
      });
      return total;
    });
    return { weights, bias: margin.bias };
  });
}

export function scoresOf(detectors: readonly Detector[], description: Description): Float32Array {
  return Float32Array.from(detectors, ({ weights, bias }) =>
    weights.reduce((sum, vector, part) => sum + dot(vector, description[part]), bias),
  );
}

/** The correlation, over pairs of examples, between a centred kernel and being of one class. */
function alignment({ data, width }: Rows, classes: readonly number[]): number {
  const means = classes.map(
    (_, row) =>
      (data.subarray(row * width, (row + 1) * width).reduce((sum, value) => sum + value) - data[row * width + row]) /
      (width - 1),
  );
  let [pairs, alike, sum, alikeSum, squares] = [0, 0, 0, 0, 0];
  for (let row = 0; row < width; row++) {
    for (let column = 0; column < row; column++, pairs++) {
      const value = data[row * width + column] - means[row] - means[column];
      sum += value;
      squares += value * value;
      if (classes[row] !== classes[column]) continue;
      alike++;
      alikeSum += value;
    }
  }
  const spread = Math.sqrt((squares - sum ** 2 / pairs) * (alike - alike ** 2 / pairs));
  return spread > LEAST_SPREAD ? (alikeSum - (sum * alike) / pairs) / spread : 0;
}
