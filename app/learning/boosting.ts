import { rowCount, type Rows } from '../signal/rows.ts';

/** A column is cut at its quantiles into this many ranges. */
const BINS = 8;
/** Weight added to both sides of each range, so that a pure range does not give an infinite vote. */
const SMOOTHING = 0.005;
/** The share of each vote that is cast. Small steps leave work for columns that nearly repeat a chosen one. */
const SHRINKAGE = 0.5;

/**
 * Chooses columns by real AdaBoost (Schapire and Singer), in which a weak learner reads one column. The classes take
 * turns, each against the rest, and each takes the unused column that best sorts the rows that it still gets wrong.
 */
export function selectByBoosting(rows: Rows, classes: ArrayLike<number>, count: number): number[] {
  const unused = new Map(Array.from({ length: rows.width }, (_, column) => [column, binsOf(rows, column)]));
  const contests = [...new Set(Array.from(classes))].map((own) => contestOf(classes, own));
  const chosen: number[] = [];
  while (chosen.length < Math.min(count, rows.width)) {
    const contest = contests[chosen.length % contests.length];
    let best = { column: -1, loss: Infinity };
    for (const [column, bins] of unused) {
      const loss = lossOf(weighBins(bins, contest));
      if (loss < best.loss) best = { column, loss };
    }
    reweigh(unused.get(best.column)!, contest);
    unused.delete(best.column);
    chosen.push(best.column);
  }
  return chosen;
}

/** One class against the rest: for each row, 1 if it is of the class, and its weight. The weights sum to one. */
interface Contest {
  readonly sides: Uint8Array;
  readonly weights: Float64Array;
}

function contestOf(classes: ArrayLike<number>, own: number): Contest {
  const sides = Uint8Array.from(classes, (each) => Number(each === own));
  const members = sides.reduce((sum, side) => sum + side, 0);
  return { sides, weights: Float64Array.from(sides, (side) => 0.5 / (side ? members : sides.length - members)) };
}

function binsOf(rows: Rows, column: number): Uint8Array {
  const values = new Float32Array(rowCount(rows));
  for (let row = 0; row < values.length; row++) values[row] = rows.data[row * rows.width + column];
  const sorted = values.toSorted();
  const bins = new Uint8Array(values.length);
  for (let bin = 1; bin < BINS; bin++) {
    const edge = sorted[Math.floor((bin * values.length) / BINS)];
    for (let row = 0; row < values.length; row++) bins[row] += Number(values[row] >= edge);
  }
  return bins;
}

/** For each range, the weight of the rest and then that of the class. */
function weighBins(bins: Uint8Array, { sides, weights }: Contest): Float64Array {
  const totals = new Float64Array(2 * BINS);
  for (let row = 0; row < bins.length; row++) totals[2 * bins[row] + sides[row]] += weights[row];
  return totals;
}

/** The factor by which the best votes would shrink the exponential loss. */
function lossOf(totals: Float64Array): number {
  let loss = 0;
  for (let at = 0; at < totals.length; at += 2) loss += 2 * Math.sqrt(totals[at] * totals[at + 1]);
  return loss;
}

function reweigh(bins: Uint8Array, contest: Contest): void {
  const { sides, weights } = contest;
  const totals = weighBins(bins, contest);
  const factors = totals.map((own, at) => ((totals[at ^ 1] + SMOOTHING) / (own + SMOOTHING)) ** (SHRINKAGE / 2));
  const total = totals.reduce((sum, each, at) => sum + each * factors[at], 0);
  for (let row = 0; row < bins.length; row++) weights[row] *= factors[2 * bins[row] + sides[row]] / total;
}
