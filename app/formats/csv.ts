import { stringify } from 'csv-stringify/sync';
import { Failure } from '../failure.ts';
import { readCurves } from './curves/read.ts';
import { curveRows } from './curves/write.ts';
import { entriesOf, type Entry } from './entries.ts';
import { type FileRecording, type Format, writeSeconds, type Written } from './format.ts';
import { guarded } from './table/formulas.ts';
import { readSegments } from './table/read-segments.ts';

/** Written after the label, each only if some segment has it. */
const DETAILS = ['checked', 'confidence', 'note'] as const;

export const csv = {
  id: 'csv',
  name: 'CSV',
  extensions: ['csv'],
  holdsRecordings: true,
  holdsTracks: true,
  omits: ['boxes'],
  holdsCurves: 'alone',
  read: (text, file) => readCurves(text, file) ?? readSegments(text, file),
  write: (recordings) => write(recordings, ','),
} satisfies Format;

export const tsv = {
  ...csv,
  id: 'tsv',
  name: 'TSV',
  extensions: ['tsv', 'tab', 'txt'],
  write: (recordings) => write(recordings, '\t'),
} satisfies Format;

/** For a table, or a project, that has segments too. */
export const curves = {
  ...csv,
  id: 'curves',
  name: 'Curves as CSV',
  holdsCurves: 'only',
  read(text, file) {
    const reading = readCurves(text, file, true);
    if (reading) return reading;
    throw new Failure(`${file} has no curves: its first row must name a "time" and a value, such as "valence".`);
  },
} satisfies Format;

/** Any table, in which text stays text when a spreadsheet opens it, whichever separator that expects. */
export function writeTable(rows: readonly (readonly (string | number)[])[], delimiter: string = ','): string {
  return stringify(
    rows.map((row) => row.map((cell) => (typeof cell === 'number' ? cell : guarded(cell)))),
    { delimiter, quoted_match: /^\s|\s$|[\r\n\t;]|,\s*[=+@-]/ },
  );
}

function write(recordings: readonly FileRecording[], delimiter: string): Written {
  const entries = entriesOf(recordings);
  if (entries.length === 0 && recordings.some(({ tracks }) => tracks.some(({ curve }) => curve))) {
    return { text: writeTable(curveRows(recordings), delimiter), notes: [] };
  }
  const has = (entry: Entry, field: (typeof DETAILS)[number]): boolean => Boolean(entry[field]) || entry[field] === 0;
  const details = DETAILS.filter((field) => entries.some((entry) => has(entry, field)));
  const rows = entries.map((entry) => [
    entry.recording,
    entry.track,
    writeSeconds(entry.begin),
    writeSeconds(entry.end),
    entry.label,
    ...details.map((field) => String(entry[field] ?? '')),
  ]);
  return {
    text: writeTable([['recording', 'track', 'begin', 'end', 'label', ...details], ...rows], delimiter),
    notes: [],
  };
}
