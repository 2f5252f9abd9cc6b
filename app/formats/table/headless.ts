import { parseTime } from '../../annotation/timecode.ts';
import { Failure } from '../../failure.ts';
import { Line } from '../fields.ts';
import type { Row } from './rows.ts';
import { looksLikeTime } from './times.ts';

/** ELAN rounds each column by itself. */
const SLACK_MICROS = 2000;
const ROWS_CHECKED = 50;

/**
 * Names the columns of a table that has no header, as ELAN exports one: perhaps a tier and a participant, then a
 * begin, an end and perhaps a duration, each in up to three notations, and last the label.
 */
export function inferHeader(rows: readonly Row[], file: string): string[] {
  const sample = rows.slice(0, ROWS_CHECKED).map(({ cells }) => cells);
  const width = Math.max(0, ...sample.map((cells) => cells.length));
  const isTimes = (column: number): boolean => sample.every((cells) => looksLikeTime(cells[column] ?? ''));
  const isWhole = (column: number): boolean => sample.every((cells) => /^\d+$/.test(cells[column]));

  for (const lead of [0, 1, 2]) {
    for (const notations of [3, 2, 1]) {
      const count = width - 1 - lead;
      const quantities = count / notations;
      const columns = Array.from({ length: Math.max(0, count) }, (_, n) => lead + n);
      if ((quantities !== 2 && quantities !== 3) || !columns.every(isTimes)) continue;
      const timeIn = (cells: readonly string[], column: number): number =>
        (parseTime(cells[column]) ?? NaN) / (notations > 1 && isWhole(column) ? 1000 : 1);
      const agrees = (cells: readonly string[]): boolean => {
        const [begin, end] = [timeIn(cells, lead), timeIn(cells, lead + notations)];
        const expected = [begin, end, end - begin];
        return columns.every(
          (column, n) => Math.abs(timeIn(cells, column) - expected[Math.floor(n / notations)]) <= SLACK_MICROS,
        );
      };
      if (count > 2 && !sample.every(agrees)) continue;
      if (lead > 0 && columns.every(isWhole)) {
        new Line(file, rows[0].line).fail(
          `"${sample[0][lead + 1]}" may be seconds or milliseconds: add a first row that names the columns, as in "begin (ms)"`,
        );
      }
      const names = columns.map((column, n) => {
        const unit = notations > 1 && isWhole(column) ? 'ms' : 's';
        return `${['begin', 'end', 'duration'][Math.floor(n / notations)]} (${unit})`;
      });
      return [...['tier', 'participant'].slice(0, lead), ...names, 'label'];
    }
  }
  throw new Failure(`${file} has no "begin" column, or no "end": its first row must name begin, end and label.`);
}
