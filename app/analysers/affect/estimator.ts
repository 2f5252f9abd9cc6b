import { AXES, type Axis } from '../../annotation/track.ts';
import { fitGaussian, poolGaussians, type Gaussian } from '../../learning/gaussian.ts';
import { chooseSetting, chooseTarget, fitRegression, type Regression } from '../../learning/regression.ts';
import { FEATURES } from './listen.ts';
import { DELAYS, type Observation } from './observations.ts';

export interface Estimator {
  readonly regression: Regression;
  /** An index into DELAYS: how late the annotators were found to be. */
  readonly delay: number;
}

/** All that a regression needs of at least one observation: the features, then each axis at each delay. */
export function sumsOf(observations: readonly Observation[]): Gaussian {
  const width = FEATURES + AXES.length * DELAYS.length;
  const data = new Float32Array(observations.length * width);
  observations.forEach(({ features, values }, row) => {
    data.set(features, row * width);
    data.set(
      AXES.flatMap((axis) => values[axis]),
      row * width + FEATURES,
    );
  });
  return fitGaussian({ data, width });
}

/** Chooses the delay, the features and the penalty among the folds that it is given, and then fits to them all. */
export function fitEstimator(folds: readonly Gaussian[], axis: Axis, width: number, mayBeLate: boolean): Estimator {
  const targets = DELAYS.map((_, delay) => FEATURES + AXES.indexOf(axis) * DELAYS.length + delay);
  const target = mayBeLate ? chooseTarget(folds, width, targets) : targets[0];
  const regression = fitRegression(folds.reduce(poolGaussians), width, target, chooseSetting(folds, width, target));
  return { regression, delay: targets.indexOf(target) };
}
