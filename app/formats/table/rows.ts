import { CsvError, parse } from 'csv-parse/sync';
import { lineFailure } from '../format.ts';
import { columnNamed, isHeader, isTime, type Column } from './columns.ts';

const SEPARATORS = ['\t', ';', ',', '|'];
/** The header is looked for in this many lines, and in this many characters. */
const MOST_TITLE_LINES = 100;
const MOST_TITLE_LENGTH = 100_000;

/** A cell in a row of units, under the header. */
const UNIT =
  /^[([]?(|-|text|units?|s|secs?|seconds|ms|msecs?|milliseconds|mins?|minutes|frames|(h+:)?mm:ss[.,\w]*)[)\]]?$/i;
/** The times of a row, inside a cell that a stray quotation mark has opened. */
const SWALLOWED_ROW = /\d\t\d/;

export interface Row {
  readonly cells: readonly string[];
  readonly line: number;
}

export interface Table {
  readonly separator: string;
  readonly header: Row | null;
  /** All that follow the header, but for empty ones. */
  readonly rows: readonly Row[];
  /** The lines above the header. */
  readonly titles: readonly string[];
}

type HeaderTest = (columns: readonly Column[]) => boolean;

function headOf(text: string): string[] {
  return text.slice(0, MOST_TITLE_LENGTH).split(/(?<=\n|\r(?!\n))/, MOST_TITLE_LINES);
}

export function findHeader(
  text: string,
  fits: HeaderTest,
): { separator: string; titles: string[]; columns: Column[] } | null {
  const head = headOf(text);
  for (const [n, line] of head.entries()) {
    for (const separator of SEPARATORS) {
      const columns = line.split(separator).map(columnNamed);
      if (fits(columns)) return { separator, titles: head.slice(0, n), columns };
    }
  }
  return null;
}

export function readTable(text: string, file: string, fits: HeaderTest = isHeader): Table {
  const found = findHeader(text, fits);
  if (found) {
    const { separator, titles } = found;
    const [header, ...rows] = split(text.slice(titles.join('').length), separator, file, titles.length);
    if (!rows[0]?.cells.every((cell) => UNIT.test(cell))) return { separator, header, rows, titles };
    const cells = header.cells.map((name, k) =>
      isTime(columnNamed(name).field) || /^time$/i.test(name) ? `${name} ${rows[0].cells[k] ?? ''}` : name,
    );
    return { separator, header: { ...header, cells }, rows: rows.slice(1), titles };
  }
  const head = headOf(text);
  const separator = SEPARATORS.find((each) => head.some((line) => line.split(each).length > 2)) ?? ',';
  return {
    separator,
    header: null,
    rows: split(text, separator, file, 0).filter(({ cells }) => !isComment(cells)),
    titles: [],
  };
}

/** Not "#DIV/0!", nor a label such as "#1", with other cells beside it. */
export function isComment([first, ...rest]: readonly string[]): boolean {
  return /^#\s/.test(first) || (first.startsWith('#') && !rest.some(Boolean));
}

function split(text: string, delimiter: string, file: string, linesAbove: number): Row[] {
  const options = {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    trim: true,
    relax_column_count: true,
  };
  // Many programs, ELAN among them, write tab-separated text with its quotation marks as they were typed.
  const mayBeUnquoted = delimiter === '\t' && !/^("|recording\ttrack\t)/.test(text);
  let records: string[][];
  try {
    records = parse(text, { ...options, relax_quotes: true });
    if (mayBeUnquoted && records.some((cells) => cells.some((cell) => SWALLOWED_ROW.test(cell)))) {
      records = parse(text, { ...options, quote: false });
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (mayBeUnquoted) records = parse(text, { ...options, quote: false });
    else {
      const sound =
        Number(error.records) > 0 ? parse(text, { ...options, relax_quotes: true, to: Number(error.records) }) : [];
      const line = sound.reduce((sum, cells) => sum + heightOf(cells), linesAbove + 1);
      throw lineFailure(file, line, 'its quotation marks do not pair up');
    }
  }
  const rows: Row[] = [];
  let line = linesAbove + 1;
  for (const cells of records) {
    if (cells.some(Boolean)) rows.push({ cells, line });
    line += heightOf(cells);
  }
  return rows;
}

function heightOf(cells: readonly string[]): number {
  return cells.reduce((lines, cell) => lines + (cell.match(/\r\n?|\n/g)?.length ?? 0), 1);
}
