import { fitLda, fitLdg, fitLea } from '../../learning/discriminant.ts';
import { fitPca, type Projection } from '../../learning/pca.ts';
import type { Rows } from '../../signal/rows.ts';

export const LIP_FEATURES = 36;

type Reduction = (waves: Rows, phones: readonly number[], count: number) => Projection;

/** Ways to reduce the mouth's cosine waves to a few features, given the phone that each frame shows. */
export const REDUCTIONS = {
  LDG: fitLdg,
  DCT: ({ width }, _, count) => ({
    mean: new Float32Array(width),
    axes: {
      data: new Float32Array(count * width).map((_, at) => Number(at % width === Math.floor(at / width))),
      width,
    },
  }),
  PCA: (waves, _, count) => fitPca(waves, count),
  LDA: fitLda,
  LEA: fitLea,
} satisfies Record<string, Reduction>;

export type LipFeatures = keyof typeof REDUCTIONS;
