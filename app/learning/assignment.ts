/**
 * Pairs rows with columns, one to one, so that the sum of their scores is greatest. Gives each row's column, or -1
 * for the rows left over where columns are fewer. Scores are finite. Time is cubic (the Hungarian method).
 */
export function assign(scores: readonly ArrayLike<number>[]): number[] {
  const rows = scores.length;
  const columns = scores[0]?.length ?? 0;
  if (rows > columns) return [...matchAll(columns, rows, (column, row) => -scores[row][column])];
  const columnOf = Array.from(scores, () => -1);
  matchAll(rows, columns, (row, column) => -scores[row][column]).forEach((row, column) => {
    if (row >= 0) columnOf[row] = column;
  });
  return columnOf;
}

/** Gives every worker a task at the least total cost, by shortest augmenting paths. Returns each task's worker. */
function matchAll(workers: number, tasks: number, cost: (worker: number, task: number) => number): Int32Array {
  // One task more than there are holds the worker who is being placed.
  const root = tasks;
  const workerOf = new Int32Array(tasks + 1).fill(-1);
  const workerPotential = new Float64Array(workers);
  const taskPotential = new Float64Array(tasks + 1);
  const slack = new Float64Array(tasks + 1);
  const cameFrom = new Int32Array(tasks + 1);
  const reached = new Uint8Array(tasks + 1);

  for (let newcomer = 0; newcomer < workers; newcomer++) {
    workerOf[root] = newcomer;
    slack.fill(Infinity);
    reached.fill(0);
    let current = root;
    while (workerOf[current] >= 0) {
      reached[current] = 1;
      const worker = workerOf[current];
      let nearest = -1;
      for (let task = 0; task < tasks; task++) {
        if (reached[task]) continue;
        const reduced = cost(worker, task) - workerPotential[worker] - taskPotential[task];
        if (reduced < slack[task]) {
          slack[task] = reduced;
          cameFrom[task] = current;
        }
        if (nearest < 0 || slack[task] < slack[nearest]) nearest = task;
      }
      const step = slack[nearest];
      if (!Number.isFinite(step)) throw new RangeError('Scores must be finite.');
      for (let task = 0; task <= tasks; task++) {
        if (reached[task]) {
          workerPotential[workerOf[task]] += step;
          taskPotential[task] -= step;
        } else slack[task] -= step;
      }
      current = nearest;
    }
    for (; current !== root; current = cameFrom[current]) workerOf[current] = workerOf[cameFrom[current]];
  }
  return workerOf.subarray(0, tasks);
}
