/**
 * The likeliest sequence of states. `emit` fills in each state's log likelihood at a step, and `switchCost` is what
 * it costs to be in another state at a step than at the one before.
 */
export function viterbi(
  steps: number,
  states: number,
  emit: (step: number, logLikelihoods: Float64Array) => void,
  switchCost: (step: number) => number,
): Int32Array {
  const totals = new Float64Array(states);
  const emitted = new Float64Array(states);
  // Every change at a step costs the same, so a path that changes always comes from the leader of the step before.
  const leaders = new Int32Array(steps);
  const switched = new Uint8Array(steps * states);
  for (let step = 0; step < steps; step++) {
    const viaLeader = step === 0 ? -Infinity : totals[leaders[step - 1]] - switchCost(step);
    emit(step, emitted);
    let leader = 0;
    for (let state = 0; state < states; state++) {
      if (viaLeader > totals[state]) switched[step * states + state] = 1;
      totals[state] = Math.max(totals[state], viaLeader) + emitted[state];
      if (totals[state] > totals[leader]) leader = state;
    }
    leaders[step] = leader;
  }
  const path = leaders.slice();
  for (let step = steps - 1; step > 0; step--) {
    if (!switched[step * states + path[step]]) path[step - 1] = path[step];
  }
  return path;
}
