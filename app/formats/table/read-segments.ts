import { parseTime } from '../../annotation/timecode.ts';
import { Failure } from '../../failure.ts';
import { type Entry, recordingsOf } from '../entries.ts';
import { Line } from '../fields.ts';
import type { Reading } from '../format.ts';
import type { Field, Unit } from './columns.ts';
import { unguarded } from './formulas.ts';
import { inferHeader } from './headless.ts';
import { type Layout, layoutOf } from './layout.ts';
import { isComment, readTable, type Row, type Table } from './rows.ts';
import { looksLikeTime, timeReader } from './times.ts';

/** Whole numbers that run past four hours, in steps of minutes, are more likely to be milliseconds. */
const DOUBTFUL_END = 4 * 3600;
const DOUBTFUL_LENGTH = 200;
/** A spreadsheet shows a total to two decimals. */
const SUM_SLACK_MICROS = 10_000;

export function readSegments(text: string, file: string): Reading {
  if (text.trim() === '') throw new Failure(`${file} is empty.`);
  const table = readTable(text, file);
  const notes: string[] = [];
  const names = table.header?.cells ?? inferHeader(table.rows, file);
  if (!table.header) notes.push(`${file} has no header, so its columns are taken to be ${names.join(', ')}.`);
  const layout = layoutOf(names, table.rows, new Line(file, table.header?.line ?? 1));
  const { columns, places, tiers, unread } = layout;
  if (places.label === undefined && tiers.length === 0)
    notes.push(`${file} has no "label" column, so its segments have no labels.`);
  if (unread.length > 0) notes.push(`These columns of ${file} are left out: ${unread.join(', ')}.`);

  const rows = dataRows(table, places, file, notes);
  const last = places.end === undefined ? 'duration' : 'end';
  const timeOf = rowTimes(table, columns, places, rows, file, notes);
  const width = names.findLastIndex(Boolean) + 1;
  const needed = Math.max(places.begin!, places[last]!, table.separator === '\t' ? 0 : (places.label ?? 0)) + 1;

  const entries = rows.flatMap((row): Entry | Entry[] => {
    const [{ cells }, line] = [row, new Line(file, row.line)];
    if (cells.length < needed || (cells.length > width && cells.slice(names.length).some(Boolean))) {
      line.fail(`there are ${cells.length} cells, and the header has ${names.length}`);
    }
    const cell = (field: Field): string => unguarded(cells[places[field] ?? -1] ?? '');
    const begin = timeOf(row, 'begin');
    const span = line.span(begin, timeOf(row, last) + (last === 'duration' ? begin : 0));
    const recording = cell('recording');
    if (tiers.length > 0) {
      return tiers.flatMap((n) => (cells[n] ? { recording, track: names[n], ...span, label: cells[n] } : []));
    }
    return {
      recording,
      track: cell('track'),
      ...span,
      label: cell('label'),
      ...(cell('note') !== '' && { note: cell('note') }),
      ...(cell('confidence') !== '' && { confidence: readShare(cell('confidence'), line) }),
      ...(isTicked(cell('checked')) && { checked: true }),
    };
  });
  return { recordings: recordingsOf(entries, layout.holdsVoices ? 'voices' : undefined), notes };
}

export function isTicked(cell: string): boolean {
  return /^(true|yes|y|x|1|vrai|wahr)$/i.test(cell);
}

/** Reads a time in any of these rows, which together show the unit and the decimal mark. */
export function rowTimes(
  table: Table,
  columns: Layout['columns'],
  places: Layout['places'],
  rows: readonly Row[],
  file: string,
  notes: string[],
): (row: Row, field: Field) => number {
  const last = places.end === undefined ? 'duration' : 'end';
  const cell = ({ cells }: Row, field: Field): string => cells[places[field] ?? -1] ?? '';
  const unitOf = (field: Field): Unit | null | undefined => columns[places[field] ?? -1]?.unit;
  const timed = rows.filter((row) => cell(row, 'begin') !== '' && cell(row, last) !== '');
  const times = timed.flatMap((row) => [cell(row, 'begin'), cell(row, last)]);
  const readTime = timeReader(times, table.separator);
  const unit = unitOf('begin') ?? unitOf(last) ?? unstatedUnit(table, timed, times, last, file, notes);
  return (row, field) => readTime(unguarded(cell(row, field)), unitOf(field) ?? unit, new Line(file, row.line));
}

/** Passes over comments, repeats of the header, and a total or a remark below the table. */
export function dataRows(
  { header, rows, titles, separator }: Table,
  places: Layout['places'],
  file: string,
  notes: string[],
): Row[] {
  const timesIn = (cells: readonly string[]): number =>
    [places.begin, places.end ?? places.duration].filter((n) => looksLikeTime(cells[n!]?.trim() ?? '')).length;
  const early = titles.findIndex((title) => timesIn(title.split(separator)) === 2);
  if (early >= 0) new Line(file, early + 1).fail('this row is above the header: move the header to the top');

  const isAside = ({ cells }: Row): boolean =>
    (isComment(cells) && timesIn(cells) < 2) || cells.every((cell, n) => cell === header?.cells[n]);
  const kept = rows.filter((row) => !isAside(row));
  const isSum = (cells: readonly string[]): boolean => {
    const beginOf = (row: readonly string[]): number => parseTime(row[places.begin!] ?? '') ?? 0;
    const all = kept.reduce((sum, row) => sum + beginOf(row.cells), 0);
    return kept.length > 2 && all > 0 && Math.abs(all - 2 * beginOf(cells)) < SUM_SLACK_MICROS;
  };
  const isFooter = ({ cells }: Row): boolean => {
    const [first, ...rest] = cells.filter(Boolean);
    if (/^(grand )?(total|sum)s?:?$/i.test(first)) return timesIn(cells) < 2 || isSum(cells);
    return rest.length === 0 && cells[0] === first && timesIn(cells) === 0 && places.label !== 0;
  };
  const footer = kept.splice(kept.findLastIndex((row) => !isFooter(row)) + 1);
  if (footer.length > 0)
    notes.push(`${file} ends in a total or a remark, from line ${footer[0].line}, which is left out.`);
  return kept;
}

function unstatedUnit(
  { header, separator }: Table,
  rows: readonly Row[],
  times: readonly string[],
  last: Field,
  file: string,
  notes: string[],
): 'seconds' | 'milliseconds' {
  if (rows.length === 0 || !times.every((time) => /^\d+$/.test(time))) return 'seconds';
  const lengths = rows.map((_, n) => Number(times[2 * n + 1]) - (last === 'end' ? Number(times[2 * n]) : 0));
  if (lengths.sort((first, second) => first - second)[lengths.length >> 1] < DOUBTFUL_LENGTH) return 'seconds';
  if (header?.cells.join(separator) === 'start\tend\ttext') {
    notes.push(`${file} is laid out as Whisper writes it, so its times are taken as milliseconds.`);
    return 'milliseconds';
  }
  const late = times.findIndex((time) => Number(time) > DOUBTFUL_END);
  if (late < 0) return 'seconds';
  return new Line(file, rows[late >> 1].line).fail(
    `"${times[late]}" may be seconds or milliseconds: name the column "begin (s)" or "begin (ms)"`,
  );
}

function readShare(text: string, line: Line): number | null {
  if (/^(<?n\/?a>?|nan|null|none|-)$/i.test(text)) return null;
  const share = Number(text.replace(',', '.').replace(/\s?%$/, 'e-2'));
  return share >= 0 && share <= 1 ? share : line.fail(`"${text}" is not a confidence: write it from 0 to 1, or with %`);
}
