import { rowCount, type Rows } from '../signal/rows.ts';
import type { Chain } from './markov-chain.ts';
import { logSumExp, softmax } from './softmax.ts';

export interface Decoding {
  /** The state at each step. */
  readonly path: Int32Array;
  /** -Infinity if the chain allows no path of this length, and then `path` means nothing. */
  readonly logLikelihood: number;
}

/** The allowed moves into one state, or out of it: the states at their other ends, and their log chances. */
interface Arcs {
  readonly others: Int32Array;
  readonly logs: Float32Array;
}

/**
 * Viterbi's algorithm under any chain, in time that grows with the allowed moves. `emissions` has a row for each step,
 * of each state's log likelihood. Where all changes cost the same, `viterbi` is quicker.
 */
export function likeliestPath(chain: Chain, emissions: Rows): Decoding {
  const { data, width: states } = emissions;
  const steps = rowCount(emissions);
  const path = new Int32Array(steps);
  if (steps === 0) return { path, logLikelihood: 0 };
  const arriving = arcsOf(chain, 'in');
  const origins = new Uint16Array(data.length);
  let totals = Float64Array.from(chain.logStarts, (log, state) => log + data[state]);
  let next = new Float64Array(states);
  for (let at = states; at < data.length; [totals, next] = [next, totals]) {
    for (let state = 0; state < states; state++, at++) {
      const { others, logs } = arriving[state];
      let best = -Infinity;
      for (let arc = 0; arc < others.length; arc++) {
        const total = totals[others[arc]] + logs[arc];
        if (total <= best) continue;
        best = total;
        origins[at] = others[arc];
      }
      next[state] = best + data[at];
    }
  }
  const finals = totals.map((total, state) => total + chain.logEnds[state]);
  const logLikelihood = Math.max(...finals);
  path[steps - 1] = finals.indexOf(logLikelihood);
  for (let step = steps - 1; step > 0; step--) path[step - 1] = origins[step * states + path[step]];
  return { path, logLikelihood };
}

/** The forward-backward algorithm: the chance of each state at each step, and the log likelihood over all paths. */
export function statePosteriors(chain: Chain, emissions: Rows): { posteriors: Rows; logLikelihood: number } {
  const { data, width: states } = emissions;
  const posteriors = { data: new Float32Array(data.length), width: states };
  if (data.length === 0) return { posteriors, logLikelihood: 0 };
  const forward = sweep(arcsOf(chain, 'in'), chain.logStarts, emissions, 1);
  const backward = sweep(arcsOf(chain, 'out'), chain.logEnds, emissions, -1);
  const joint = new Float64Array(states);
  let logLikelihood = 0;
  for (let start = 0; start < data.length; start += states) {
    for (let state = 0, at = start; state < states; state++, at++) joint[state] = forward[at] + data[at] + backward[at];
    if (start === 0) logLikelihood = logSumExp(joint);
    posteriors.data.set(softmax(joint), start);
  }
  return { posteriors, logLikelihood };
}

/** For each step and state, the log likelihood of all ways there from one end, without the step's own emission. */
function sweep(arcs: readonly Arcs[], edge: Float32Array, emissions: Rows, direction: 1 | -1): Float64Array {
  const { data, width: states } = emissions;
  const totals = new Float64Array(data.length);
  const terms = arcs.map(({ others }) => new Float64Array(others.length));
  let before = direction > 0 ? 0 : data.length - states;
  totals.set(edge, before);
  for (let step = 1; step < rowCount(emissions); step++, before += direction * states) {
    for (let state = 0; state < states; state++) {
      const { others, logs } = arcs[state];
      for (let arc = 0; arc < others.length; arc++) {
        terms[state][arc] = totals[before + others[arc]] + data[before + others[arc]] + logs[arc];
      }
      totals[before + direction * states + state] = logSumExp(terms[state]);
    }
  }
  return totals;
}

/** Finding a large chain's arcs takes longer than decoding a sentence with them. */
const knownArcs = { in: new WeakMap<Chain, Arcs[]>(), out: new WeakMap<Chain, Arcs[]>() };

function arcsOf(chain: Chain, side: 'in' | 'out'): Arcs[] {
  if (!knownArcs[side].has(chain)) knownArcs[side].set(chain, findArcs(chain, side));
  return knownArcs[side].get(chain)!;
}

function findArcs({ logStarts, logMoves }: Chain, side: 'in' | 'out'): Arcs[] {
  const states = logStarts.length;
  return Array.from(logStarts, (_, state) => {
    const logOf = (other: number): number => logMoves[side === 'in' ? other * states + state : state * states + other];
    const others = Int32Array.from(logStarts.keys()).filter((other) => logOf(other) > -Infinity);
    return { others, logs: Float32Array.from(others, logOf) };
  });
}
