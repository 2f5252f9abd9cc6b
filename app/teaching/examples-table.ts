import { span, type Span } from '../annotation/time.ts';
import { Failure } from '../failure.ts';
import { listed } from '../formats/choose.ts';
import { Line } from '../formats/fields.ts';
import { columnNamed, isHeader, type Column, type Field } from '../formats/table/columns.ts';
import { unguarded } from '../formats/table/formulas.ts';
import { placesOf } from '../formats/table/layout.ts';
import { dataRows, isTicked, rowTimes } from '../formats/table/read-segments.ts';
import { readTable, type Row } from '../formats/table/rows.ts';
import { AXES, type Affect, type Subject } from './subject.ts';

/** The label of a row that holds none of the others. */
export const BACKGROUND_LABEL = '(none)';

/** The names that columns go by, in small letters and without spaces. The surest comes first. */
const MEDIA_NAMES = 'media path filepath file filename image audio video clip recording'.split(' ');
const GROUP_NAMES = 'group fold speaker speakerid subject actor'.split(' ');

/** Its end is infinite where the table leaves that empty. */
export interface ExampleRow extends Span {
  readonly line: number;
  /** As it is written. */
  readonly media: string;
  readonly group: string;
  /** Null for background. */
  readonly says: string | Affect | null;
}

export interface ExampleTable {
  readonly track: string | null;
  readonly rows: readonly ExampleRow[];
  readonly notes: readonly string[];
}

export interface ExampleChoice {
  /** Of several, the one to learn from. */
  readonly track?: string;
  /** Also learn from segments that nobody has checked, such as those that were imported. */
  readonly unchecked?: boolean;
}

function placeOf(columns: readonly Column[], names: readonly string[]): number | undefined {
  const spellings = columns.map(({ name }) => name.toLowerCase().replace(/[^\p{L}\d]/gu, ''));
  return names.map((name) => spellings.indexOf(name)).find((place) => place >= 0);
}

function namesExamples(columns: readonly Column[]): boolean {
  const says = columns.some(({ field }) => field === 'label') || placeOf(columns, AXES) !== undefined;
  return isHeader(columns) || (says && placeOf(columns, MEDIA_NAMES) !== undefined);
}

/** Reads `media,begin,end,label`, or `valence,arousal` in place of the label. Without times, a row is a whole file. */
export function readExamples(
  text: string,
  file: string,
  learns: Subject['learns'],
  choice: ExampleChoice = {},
): ExampleTable {
  const wanted = `media, begin, end${learns === 'labels' ? ' and label' : ', valence and arousal'}`;
  const lacks = (what: string): never => {
    throw new Failure(`${file} has no ${what}: its first row must name ${wanted}.`);
  };
  const table = readTable(text, file, namesExamples);
  const header = table.header ?? lacks('header');
  const columns = header.cells.map(columnNamed);
  const places = placesOf(columns, table.rows, new Line(file, header.line));
  const media = placeOf(columns, MEDIA_NAMES) ?? lacks('"media" column');
  const said =
    learns === 'labels'
      ? [places.label ?? lacks('"label" column')]
      : AXES.map((axis) => placeOf(columns, [axis]) ?? lacks(`"${axis}" column`));
  const group = placeOf(
    columns.map((column, place) => (said.includes(place) ? columnNamed('') : column)),
    GROUP_NAMES,
  );
  const cell = ({ cells }: Row, place: number = -1): string => unguarded(cells[place] ?? '');

  const notes: string[] = [];
  const all = dataRows(table, places, file, notes);
  const track = chooseTrack(new Set(all.map((row) => cell(row, places.track))), file, choice.track);
  let rows = all.filter((row) => track === null || cell(row, places.track) === track);
  const leaveOut = (isUnfit: (row: Row) => boolean, why: string): void => {
    const lines = rows.filter(isUnfit).map(({ line }) => `${line}`);
    if (lines.length > 0) notes.push(`These lines of ${file} ${why}, and are left out: ${listed(lines)}.`);
    rows = rows.filter((row) => !isUnfit(row));
  };
  if (places.checked !== undefined && !choice.unchecked)
    leaveOut((row) => !isTicked(cell(row, places.checked)), 'are not checked');
  const width = header.cells.length;
  const wide = rows.find(({ cells }) => cells.slice(width).some(Boolean));
  if (wide) new Line(file, wide.line).fail(`there are ${wide.cells.length} cells, and the header has ${width}`);
  leaveOut(
    (row) => said.every((place) => cell(row, place) === ''),
    `have no ${learns === 'labels' ? 'label' : 'rating'}`,
  );

  const last: Field = places.end === undefined ? 'duration' : 'end';
  const has = (row: Row, field: Field): boolean => cell(row, places[field]) !== '';
  const timeOf = rowTimes(table, columns, places, rows, file, notes);
  const spanOf = (row: Row): Span => {
    const begin = has(row, 'begin') ? timeOf(row, 'begin') : 0;
    // A still image is often given the times 0 and 0.
    if (!has(row, last) || begin + timeOf(row, last) === 0) return span(begin, Infinity);
    return new Line(file, row.line).span(begin, timeOf(row, last) + (last === 'duration' ? begin : 0));
  };
  const read = (row: Row): ExampleRow => {
    const line = new Line(file, row.line);
    const [first, second] = said.map((place) => cell(row, place));
    const label = first.toLowerCase() === BACKGROUND_LABEL ? null : first.normalize();
    return {
      ...spanOf(row),
      line: row.line,
      media: cell(row, media) || line.fail('it names no media file'),
      group: cell(row, group),
      says: learns === 'labels' ? label : { valence: readRating(first, line), arousal: readRating(second, line) },
    };
  };
  return { track, rows: rows.map(read), notes };
}

function chooseTrack(names: ReadonlySet<string>, file: string, chosen: string | undefined): string | null {
  if (names.size <= 1) return [...names][0] || null;
  if (chosen !== undefined && names.has(chosen)) return chosen;
  throw new Failure(`${file} has several tracks: choose among ${listed(names)} with --track.`);
}

function readRating(text: string, line: Line): number {
  const number = text.replace('−', '-').replace(',', '.');
  const isNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?$/i.test(number);
  return isNumber ? Number(number) : line.fail(`"${text.slice(0, 40)}" is not a rating: write a number, as in -0.5`);
}
