import { Failure } from '../failure.ts';
import { assign } from '../learning/assignment.ts';
import type { Span } from '../annotation/time.ts';
import { tabulate, type Runs } from './runs.ts';

/** 2,000 labels a side: far more people than one recording holds. More are a transcript. */
const MOST_PAIRS = 4_000_000;

/** How long each label of two sides holds within a region, and each pair of them together. */
export interface SharedTime {
  readonly first: Float64Array;
  readonly second: Float64Array;
  /** A row for each label of the first side. */
  readonly both: readonly Float64Array[];
}

export function sharedTime(one: Runs, other: Runs, region: readonly Span[]): SharedTime {
  const [rows, columns] = [one.labels.length, other.labels.length];
  if (rows * columns > MOST_PAIRS) {
    throw new Failure(`${rows} labels against ${columns} are too many to be people, and to pair.`);
  }
  const [first, second] = [new Float64Array(rows), new Float64Array(columns)];
  const both = one.labels.map(() => new Float64Array(columns));
  for (const cell of tabulate(one, other, region)) {
    for (const column of cell.second) second[column] += cell.time;
    for (const row of cell.first) {
      first[row] += cell.time;
      for (const column of cell.second) both[row][column] += cell.time;
    }
  }
  return { first, second, both };
}

/** Each first label's partner, or -1, such that partners share the most time in all. */
export function bestPartners({ both }: SharedTime): number[] {
  return assign(both).map((column, row) => (column >= 0 && both[row][column] > 0 ? column : -1));
}
