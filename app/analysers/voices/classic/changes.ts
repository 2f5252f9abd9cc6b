import { bicRatio, fitGaussian, likelihoodRatio, poolGaussians, type Gaussian } from '../../../learning/gaussian.ts';
import { splitEvenly, type Run } from '../runs.ts';
import type { Cepstra } from './cepstra.ts';

/** Frames between the places where a change is looked for. */
const STEP = 20;
/** Steps compared on each side of such a place, at most and at least. */
const SIDE = 8;
const SHORTEST_SIDE = 4;
/** A little above BIC's theoretical weight of one, which still cuts too often rather than too seldom. Clustering mends that. */
const PENALTY_WEIGHT = 1.3;

interface Stretch extends Run {
  readonly gaussian: Gaussian;
}

/** Cuts unbroken speech at the peaks of the generalised likelihood ratio, and keeps the cuts that BIC upholds. */
export function cutAtChanges(speech: Run, cepstra: Cepstra): Run[] {
  const steps = splitEvenly(speech, STEP);
  const gaussians = steps.map((step) => fitGaussian(cepstra.rows([step])));
  const between = (from: number, to: number): Gaussian => gaussians.slice(Math.max(0, from), to).reduce(poolGaussians);
  const ratios = steps.map((_, at) =>
    at < SHORTEST_SIDE || at > steps.length - SHORTEST_SIDE
      ? -Infinity
      : likelihoodRatio(between(at - SIDE, at), between(at, at + SIDE)),
  );
  const isPeak = (at: number): boolean =>
    ratios[at] > -Infinity && ratios[at] === Math.max(...ratios.slice(at - SHORTEST_SIDE, at + SHORTEST_SIDE));
  const cuts = [0, ...steps.keys().filter(isPeak), steps.length];

  const stretches: Stretch[] = [];
  for (let cut = 1; cut < cuts.length; cut++) {
    const gaussian = between(cuts[cut - 1], cuts[cut]);
    const { to } = steps[cuts[cut] - 1];
    const last = stretches.at(-1);
    if (last && bicRatio(last.gaussian, gaussian) < PENALTY_WEIGHT) {
      stretches[stretches.length - 1] = { from: last.from, to, gaussian: poolGaussians(last.gaussian, gaussian) };
    } else {
      stretches.push({ from: steps[cuts[cut - 1]].from, to, gaussian });
    }
  }
  return stretches;
}
