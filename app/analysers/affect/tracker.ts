import type { Range } from '../../annotation/track.ts';
import { emissions, type Hmm } from '../../learning/hmm.ts';
import { countChain, ergodicChain } from '../../learning/markov-chain.ts';
import { statePosteriors } from '../../learning/trellis.ts';
import { mean } from '../../learning/vectors.ts';
import { quantise } from './classes.ts';

export const LEVELS = 7;
/** Neighbouring windows share most of their sound, so each counts for this much of an observation. */
const WINDOW_WEIGHT = 0.5;
/** Of an estimate from its state's mean, as a share of the ratings' extent. */
const LEAST_DEVIATION = 0.01;

/** The HMM of one axis. Its states are the levels that the examples reach, and it observes the regression's estimate. */
export interface Levels {
  readonly hmm: Hmm;
  /** For each state, the mean of the ratings that fell in its level. */
  readonly values: Float32Array;
}

/** `estimates` must be of sound that the regression had not heard, or the HMM would trust it too far. */
export function fitLevels(estimates: readonly number[], truths: readonly number[], extent: Range): Levels {
  const byLevel = Map.groupBy(truths, (truth) => quantise(truth, extent, LEVELS));
  const reached = [...byLevel.keys()].sort((first, second) => first - second);
  const path = truths.map((truth) => reached.indexOf(quantise(truth, extent, LEVELS)));
  const values = Float32Array.from(reached, (level) => mean(byLevel.get(level)!));

  // The states' means lie on one line that never falls. Left free, they would learn the chance order of a few examples.
  const [ratedMean, estimatedMean] = [mean(truths), mean(estimates)];
  const offsets = path.map((state) => values[state] - ratedMean);
  const rise = mean(offsets.map((offset, at) => offset * estimates[at]));
  const slope = reached.length > 1 ? Math.max(0, rise / mean(offsets.map((offset) => offset ** 2))) : 0;
  const means = values.map((value) => estimatedMean + slope * (value - ratedMean));
  const variance = mean(path.map((state, at) => (estimates[at] - means[state]) ** 2));
  const scales = Float32Array.of(1 / Math.max(Math.sqrt(variance), LEAST_DEVIATION * (extent[1] - extent[0])));
  const mixtures = Array.from(means, (own) => ({
    width: 1,
    means: Float32Array.of(own),
    scales,
    logPeaks: scales.map(Math.log),
  }));
  return { hmm: { chain: countChain(ergodicChain(reached.length), [path]), mixtures }, values };
}

/**
 * The level to expect at each step, which follows ratings more closely than the likeliest path does. An estimate of NaN
 * says nothing, so its neighbours decide.
 */
export function decodeLevels({ hmm, values }: Levels, estimates: ArrayLike<number>): Float32Array {
  const emitted = emissions(hmm.mixtures, { data: Float32Array.from(estimates), width: 1 }, WINDOW_WEIGHT);
  emitted.data.forEach((log, at) => (emitted.data[at] = log || 0));
  const { data: chances, width } = statePosteriors(hmm.chain, emitted).posteriors;
  return new Float32Array(estimates.length).map((_, step) =>
    values.reduce((sum, value, state) => sum + value * chances[step * width + state], 0),
  );
}
