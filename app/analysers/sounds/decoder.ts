import type { Chain } from '../../learning/markov-chain.ts';
import { likeliestPath } from '../../learning/trellis.ts';
import { quantile } from '../../signal/levels.ts';
import type { Rows } from '../../signal/rows.ts';
import type { Steps } from './hearing/steps.ts';
import type { Take } from './lessons/takes.ts';

/**
 * The evidence that an event must gather, in nats: some, and more for each step of its label's short examples, up to a
 * limit. Steps share most of their features, so counted transitions would let every passing doubt through.
 */
const EVIDENCE = { least: 4, eachStep: 2, most: 30 };
/** The share of a label's examples that are shorter than its short ones. */
const SHORT = 0.2;

export interface Run extends Steps {
  readonly kind: number;
}

/** For each kind, what it costs to begin it, and again to end it. The background costs nothing. */
export function fitSwitchCosts(takes: readonly Take[], kinds: number): Float32Array {
  const remixes = takes.filter(({ original }) => !original);
  const runs = Map.groupBy(
    remixes.flatMap(({ truth, from, to }) => runsOf(truth.subarray(from, to))),
    ({ kind }) => kind,
  );
  return Float32Array.from({ length: kinds }, (_, kind) => {
    // A label has no runs if another always overlaps it.
    const lengths = runs.get(kind)?.map(({ from, to }) => to - from) ?? [1];
    const steps = quantile(Float32Array.from(lengths), SHORT);
    return kind === kinds - 1 ? 0 : Math.min(EVIDENCE.most, EVIDENCE.least + EVIDENCE.eachStep * steps) / 2;
  });
}

/** The likeliest events, under an HMM with a state for each kind, which emits `votes`. */
export function decodeEvents(switchCosts: Float32Array, votes: Rows): Run[] {
  const { path } = likeliestPath(chainOf(switchCosts), votes);
  return runsOf(path).filter(({ kind }) => kind < switchCosts.length - 1);
}

function chainOf(costs: Float32Array): Chain {
  const edges = costs.map((cost) => -cost);
  const moves = [...edges].flatMap((leaving, from) =>
    Array.from(edges, (entering, to) => (from === to ? 0 : leaving + entering)),
  );
  return { logStarts: edges, logMoves: Float32Array.from(moves), logEnds: edges };
}

export function runsOf(path: Int32Array): Run[] {
  const runs: Run[] = [];
  for (let from = 0, to = 1; to <= path.length; to++) {
    if (path[to] === path[from]) continue;
    runs.push({ from, to, kind: path[from] });
    from = to;
  }
  return runs;
}
