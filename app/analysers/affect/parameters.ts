import { z } from 'zod';
import { RANGE } from '../../annotation/row-shapes.ts';
import type { Axis, Range } from '../../annotation/track.ts';
import type { Regression } from '../../learning/regression.ts';
import { floats, hmmShape } from '../../teaching/shapes.ts';
import type { Estimator } from './estimator.ts';
import { FEATURES } from './listen.ts';
import { DELAYS } from './observations.ts';
import { LEVELS, type Levels } from './tracker.ts';

export interface AxisModel {
  /** The ends of the scale that its curves are drawn on. */
  readonly scale: Range;
  /** From the lowest rating to the highest. Levels and classes are equal parts of it. */
  readonly extent: Range;
  readonly clips: Regression;
  readonly windows: Estimator;
  readonly levels: Levels;
}

export type AffectModel = Readonly<Record<Axis, AxisModel>>;

const regression = z
  .object({
    columns: z.array(z.int().nonnegative().lt(FEATURES)).max(FEATURES),
    means: floats,
    scales: floats,
    weights: floats,
    intercept: z.number(),
  })
  .refine(({ columns, means, scales, weights }) =>
    [means, scales, weights].every(({ length }) => length === columns.length),
  );

const axis = z.object({
  scale: RANGE,
  extent: RANGE,
  clips: regression,
  windows: z.object({ regression, delay: z.int().nonnegative().lt(DELAYS.length) }),
  levels: z
    .object({ hmm: hmmShape, values: floats })
    .refine(
      ({ hmm: { mixtures }, values }) =>
        values.length === mixtures.length &&
        values.length <= LEVELS &&
        mixtures.every(({ means }) => means.length === 1),
    ),
});

export const affectShape: z.ZodType<AffectModel> = z.object({ valence: axis, arousal: axis });
