/** Columns and a target, all standardised, as their correlations. */
export interface Correlations {
  /** Between every two columns, a row for each. A column that never varies has none, even with itself. */
  readonly between: readonly Float64Array[];
  readonly withTarget: Float64Array;
}

export interface Selection {
  /** In the order in which they were taken. */
  readonly columns: readonly number[];
  /** The ridge regression on the first so many of them. */
  weights(count: number): Float64Array;
}

/** A column that takes less than this share off the target's variance adds nothing. */
const NO_GAIN = 1e-12;

/**
 * Takes, one at a time, the column that most lowers the squared error plus `penalty` times the squared weights. This is
 * Cholesky's factorisation with those columns as its pivots, so the regression on any number of them comes with it.
 */
export function selectForward({ between, withTarget }: Correlations, penalty: number, most: number): Selection {
  const width = withTarget.length;
  const factor = Array.from({ length: width }, () => new Float64Array(most));
  // What the columns taken so far leave of each column's variance, and of its covariance with the target.
  const variances = Float64Array.from(between, (row, column) => row[column] + penalty);
  const covariances = withTarget.slice();
  const waiting = new Set(withTarget.keys());
  const columns: number[] = [];
  const projections: number[] = [];
  while (columns.length < most) {
    let [pivot, best] = [-1, NO_GAIN];
    for (const column of waiting) {
      const gain = covariances[column] ** 2 / variances[column];
      if (gain > best) [pivot, best] = [column, gain];
    }
    if (pivot < 0) break;
    const [step, own, root] = [columns.length, factor[pivot], Math.sqrt(variances[pivot])];
    waiting.delete(pivot);
    columns.push(pivot);
    projections.push(covariances[pivot] / root);
    own[step] = root;
    for (const column of waiting) {
      const row = factor[column];
      let rest = between[pivot][column];
      for (let earlier = 0; earlier < step; earlier++) rest -= row[earlier] * own[earlier];
      row[step] = rest / root;
      variances[column] -= row[step] ** 2;
      covariances[column] -= row[step] * projections[step];
    }
  }
  return {
    columns,
    weights(count) {
      const weights = Float64Array.from(projections.slice(0, count));
      for (let step = weights.length - 1; step >= 0; step--) {
        const row = factor[columns[step]];
        weights[step] /= row[step];
        for (let earlier = 0; earlier < step; earlier++) weights[earlier] -= row[earlier] * weights[step];
      }
      return weights;
    },
  };
}
