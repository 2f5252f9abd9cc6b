import { CsvError, parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import type { Micros } from '../annotation/time.ts';
import { Failure } from '../failure.ts';
import { entriesOf, type Entry, recordingsOf } from './entries.ts';
import { type Format, lineFailure, readSeconds, writeSeconds, type Written } from './format.ts';

/** What a spreadsheet would run. It gets an apostrophe, and so does text that already looks as if it had. */
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;
const NEEDED_COLUMNS = ['begin', 'end', 'label'];

export const csv = {
  id: 'csv',
  name: 'CSV',
  extensions: ['csv'],
  holdsRecordings: true,
  holdsTracks: true,
  read: (text, file) => ({ recordings: recordingsOf(read(text, file)), notes: [] }),
  write: (recordings) => write(entriesOf(recordings)),
} satisfies Format;

/** Any table as CSV, in which text stays text when a spreadsheet opens it. */
export function writeTable(rows: readonly (readonly string[])[]): string {
  const safe = rows.map((row) => row.map((cell) => (FORMULA.test(cell) ? `'${cell}` : cell)));
  return stringify(safe, { quoted_match: /^\s|\s$|[\r\n]/ });
}

function write(entries: readonly Entry[]): Written {
  const rows = entries.map((each) => [
    each.recording,
    each.track,
    writeSeconds(each.begin),
    writeSeconds(each.end),
    each.label,
  ]);
  return { text: writeTable([['recording', 'track', ...NEEDED_COLUMNS], ...rows]), notes: [] };
}

function read(text: string, file: string): Entry[] {
  const [header, ...rows] = readTable(text, file);
  const columns = header?.cells.map((name) => name.toLowerCase()) ?? [];
  const absent = NEEDED_COLUMNS.find((name) => !columns.includes(name));
  if (absent) throw new Failure(`${file} has no "${absent}" column: its first row must name begin, end and label.`);

  return rows.map(({ cells, line }) => {
    const fail = (cause: string): never => {
      throw lineFailure(file, line, cause);
    };
    const cell = (name: string): string => {
      const value = cells[columns.indexOf(name)] ?? '';
      return value.startsWith("'") && FORMULA.test(value) ? value.slice(1) : value;
    };
    const time = (name: string): Micros => readSeconds(cell(name)) ?? fail(`"${cell(name)}" is not a time in seconds`);
    if (cells.length < columns.length || cells.slice(columns.length).some(Boolean)) {
      fail(`there are ${cells.length} cells, and the first row has ${columns.length}`);
    }
    const [begin, end] = [time('begin'), time('end')];
    if (end < begin) fail('the segment ends before it begins');
    return { recording: cell('recording'), track: cell('track'), begin, end, label: cell('label') };
  });
}

function readTable(text: string, file: string): { cells: string[]; line: number }[] {
  const rows: { cells: string[]; line: number }[] = [];
  try {
    parse(text, {
      // The header holds only names, so its first separator is the file's.
      delimiter: /[,;\t]/.exec(text)?.[0] ?? ',',
      record_delimiter: ['\r\n', '\n', '\r'],
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_records_with_empty_values: true,
      on_record: (cells, { lines }) => void rows.push({ cells, line: lines }),
    });
  } catch (error) {
    throw error instanceof CsvError
      ? lineFailure(file, Number(error.lines), 'its quotation marks do not pair up')
      : error;
  }
  return rows;
}
