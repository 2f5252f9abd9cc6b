/** A term this far below the greatest is lost in rounding, so its exponential is not worth taking. */
const LOG_EPSILON = Math.log(Number.EPSILON);

/** Turns log likelihoods into probabilities that sum to one, in place. */
export function softmax(scores: Float64Array): Float64Array {
  let best = -Infinity;
  for (let index = 0; index < scores.length; index++) best = Math.max(best, scores[index]);
  let total = 0;
  for (let index = 0; index < scores.length; index++) total += scores[index] = Math.exp(scores[index] - best);
  for (let index = 0; index < scores.length; index++) scores[index] /= total;
  return scores;
}

/** The chance that has these log odds. */
export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The log of the sum of what these are the logs of. */
export function logSumExp(logs: Float64Array): number {
  let best = -Infinity;
  for (let index = 0; index < logs.length; index++) best = Math.max(best, logs[index]);
  if (best === -Infinity) return best;
  let total = 0;
  for (let index = 0; index < logs.length; index++) {
    if (logs[index] === best) total++;
    else if (logs[index] - best > LOG_EPSILON) total += Math.exp(logs[index] - best);
  }
  return total === 1 ? best : best + Math.log(total);
}
