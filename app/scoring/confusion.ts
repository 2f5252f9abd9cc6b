import type { Cell } from './runs.ts';

/** Speaker time in microseconds. `total` is the reference's, and the divisor of the rest. */
export interface Errors {
  readonly total: number;
  readonly miss: number;
  readonly falseAlarm: number;
  readonly confusion: number;
}

/** Where the time of each reference label went. */
export interface ConfusionMatrix {
  readonly reference: readonly string[];
  readonly hypothesis: readonly string[];
  /** Each reference label's place in `hypothesis`, or -1. */
  readonly partners: readonly number[];
  /** Microseconds. One more column holds what was missed, and one more row the false alarms. */
  readonly times: readonly Float64Array[];
}

export function errorsOf(cells: readonly Cell[], partners: readonly number[]): Errors {
  const errors = { total: 0, miss: 0, falseAlarm: 0, confusion: 0 };
  for (const { first, second, time } of cells) {
    const right = first.filter((code) => second.includes(partners[code])).length;
    errors.total += time * first.length;
    errors.miss += time * Math.max(0, first.length - second.length);
    errors.falseAlarm += time * Math.max(0, second.length - first.length);
    errors.confusion += time * (Math.min(first.length, second.length) - right);
  }
  return errors;
}

/** In overlap nobody can say who was taken for whom, so the time is shared evenly. The parts add up to the errors. */
export function confusionMatrix(cells: readonly Cell[], labels: Omit<ConfusionMatrix, 'times'>): ConfusionMatrix {
  const { reference, hypothesis, partners } = labels;
  const times = Array.from({ length: reference.length + 1 }, () => new Float64Array(hypothesis.length + 1));
  for (const { first, second, time } of cells) {
    const rows = first.filter((row) => !second.includes(partners[row]));
    const columns = second.filter((column) => !first.some((row) => partners[row] === column));
    const most = Math.max(rows.length, columns.length);
    for (const row of first) if (!rows.includes(row)) times[row][partners[row]] += time;
    for (const row of rows) {
      for (const column of columns) times[row][column] += time / most;
      times[row][hypothesis.length] += time * (1 - columns.length / most);
    }
    for (const column of columns) times[reference.length][column] += time * (1 - rows.length / most);
  }
  return { ...labels, times };
}
