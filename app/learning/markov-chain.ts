/** The log chances of beginning in each state, of moving between states, and of stopping in each. -Infinity forbids. */
export interface Chain {
  readonly logStarts: Float32Array;
  /** A row for each state that is left, with a column for each that is entered. */
  readonly logMoves: Float32Array;
  readonly logEnds: Float32Array;
}

/** Every state may begin, end and follow any other. */
export function ergodicChain(states: number): Chain {
  return {
    logStarts: new Float32Array(states).fill(-Math.log(states)),
    logMoves: new Float32Array(states * states).fill(-Math.log(states)),
    logEnds: new Float32Array(states),
  };
}

/** Every state in turn, each for a step or more. */
export function leftToRightChain(states: number): Chain {
  const only = (state: number): Float32Array => new Float32Array(states).fill(-Infinity).fill(0, state, state + 1);
  const logMoves = new Float32Array(states * states).fill(-Infinity);
  for (let state = 0; state < states; state++) {
    logMoves.fill(-Math.LN2, state * states + state, state * states + Math.min(states, state + 2));
  }
  return { logStarts: only(0), logMoves, logEnds: only(states - 1) };
}

/**
 * Several streams go through the same left-to-right states, each at its own pace, as in a coupled HMM. `places` lists
 * where they may be at once, from all in the first state to all in the last. `stays` are each state's chance of lasting.
 */
export function coupledChain(places: readonly (readonly number[])[], stays: ArrayLike<number>): Chain {
  const logStep = (from: number, to: number): number =>
    Math.log(to === from ? stays[from] : to === from + 1 ? 1 - stays[from] : 0);
  const logMove = (from: readonly number[], to: readonly number[]): number =>
    from.reduce((sum, state, stream) => sum + logStep(state, to[stream]), 0) / from.length;
  const after = places[0].map(() => stays.length);
  return {
    logStarts: Float32Array.from(places, (place) => (place.every((state) => state === 0) ? 0 : -Infinity)),
    logMoves: Float32Array.from(places.flatMap((from) => places.map((to) => logMove(from, to)))),
    logEnds: Float32Array.from(places, (place) => logMove(place, after)),
  };
}

/**
 * The starts and moves that `paths` take, as shares. Each that `shape` allows is counted `smoothing` times more, and
 * no other is counted. Where only some states may end, stopping there takes its share from the moves.
 */
export function countChain(shape: Chain, paths: readonly ArrayLike<number>[], smoothing = 1): Chain {
  const states = shape.logStarts.length;
  const prior = (logs: Float32Array): Float64Array =>
    Float64Array.from(logs, (log) => (log > -Infinity ? smoothing : NaN));
  const [starts, moves, ends] = [shape.logStarts, shape.logMoves, shape.logEnds].map(prior);
  for (const path of paths) {
    if (path.length === 0) continue;
    starts[path[0]]++;
    ends[path[path.length - 1]]++;
    for (let step = 1; step < path.length; step++) moves[path[step - 1] * states + path[step]]++;
  }
  const endsAnywhere = shape.logEnds.every((log) => log > -Infinity) && shape.logMoves.every((log) => log > -Infinity);
  const logMoves = new Float32Array(moves.length);
  const logEnds = new Float32Array(states);
  for (let state = 0; state < states; state++) {
    const shares = logShares([...moves.subarray(state * states, (state + 1) * states), endsAnywhere ? 0 : ends[state]]);
    logMoves.set(shares.subarray(0, states), state * states);
    if (!endsAnywhere) logEnds[state] = shares[states];
  }
  return { logStarts: logShares([...starts]), logMoves, logEnds };
}

/** NaN counts as nothing. */
function logShares(counts: readonly number[]): Float32Array {
  const total = counts.reduce((sum, count) => sum + (count || 0), 0);
  return Float32Array.from(counts, (count) => (count > 0 ? Math.log(count / total) : -Infinity));
}

/** Chains side by side, as one. */
export interface JoinedChain extends Chain {
  /** For each state, the chain that it came from. */
  readonly owners: Int32Array;
}

/**
 * A grammar over chains: `logLink(from, to)` is the log chance that one follows another, with `null` for the start and
 * the end of the whole.
 */
export function joinChains(
  chains: readonly Chain[],
  logLink: (from: number | null, to: number | null) => number,
): JoinedChain {
  const places = chains.flatMap((chain, owner) => Array.from(chain.logStarts, (_, state) => ({ chain, owner, state })));
  const logMoves = new Float32Array(places.length ** 2);
  places.forEach((from, row) =>
    places.forEach((to, column) => {
      const size = from.chain.logStarts.length;
      const within = from.owner === to.owner ? from.chain.logMoves[from.state * size + to.state] : -Infinity;
      const across = from.chain.logEnds[from.state] + logLink(from.owner, to.owner) + to.chain.logStarts[to.state];
      logMoves[row * places.length + column] = Math.max(within, across);
    }),
  );
  return {
    logStarts: Float32Array.from(places, ({ chain, owner, state }) => logLink(null, owner) + chain.logStarts[state]),
    logMoves,
    logEnds: Float32Array.from(places, ({ chain, owner, state }) => chain.logEnds[state] + logLink(owner, null)),
    owners: Int32Array.from(places, ({ owner }) => owner),
  };
}
