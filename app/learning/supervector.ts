import type { Mixture, MixtureSums } from './mixture.ts';
import { softmax } from './softmax.ts';

/**
 * The means of a background mixture, adapted to some rows by maximum a posteriori, as one vector: each mean's shift in
 * standard deviations, times the root of its component's weight. Half the squared distance between two such vectors
 * bounds the Kullback-Leibler divergence between their mixtures.
 *
 * @param sums `mixtureSums(mixture, rows)`. Sums of several stretches may be added first.
 * @param relevance How many rows move a mean half of the way to their own.
 */
export function supervector(
  mixture: Mixture,
  { counts, offsets }: Pick<MixtureSums, 'counts' | 'offsets'>,
  relevance: number,
): Float32Array {
  const gains = componentWeights(mixture).map((weight, at) => Math.sqrt(weight) / (counts[at] + relevance));
  return offsets.map((offset, at) => offset * gains[Math.floor(at / mixture.width)]);
}

function componentWeights({ width, scales, logPeaks }: Mixture): Float64Array {
  const logWeights = Float64Array.from(logPeaks);
  for (let at = 0; at < scales.length; at++) logWeights[Math.floor(at / width)] -= Math.log(scales[at]);
  return softmax(logWeights);
}
