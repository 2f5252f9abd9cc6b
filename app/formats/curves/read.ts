import { MOST_VALUES } from '../../annotation/curve.ts';
import { PAD_RANGE, RATING_SCALES, scaleFor } from '../../annotation/ratings.ts';
import { toSeconds } from '../../annotation/time.ts';
import type { Axis, Range } from '../../annotation/track.ts';
import { Failure } from '../../failure.ts';
import { Line } from '../fields.ts';
import type { FileTrack, Reading } from '../format.ts';
import { columnNamed, isHeader, type Column } from '../table/columns.ts';
import { unguarded } from '../table/formulas.ts';
import { findHeader, isComment, readTable, type Row } from '../table/rows.ts';
import { timeReader } from '../table/times.ts';
import { axisIn, curveLayoutOf, type CurveLayout, type ValueColumn } from './columns.ts';
import { onGrid, type Point } from './grid.ts';
import { readNumber } from './number.ts';
import { BOTH_AXES } from './write.ts';

/** Whole times this far apart are as likely to be milliseconds as seconds. */
const DOUBTFUL_INTERVAL = 10;
/** More times given twice than this share are no slips, but several curves run together. */
const MOST_REPEATED = 0.2;
const MISSING = /^(|<?#?n\/?a>?|nan|null|none|[-–?.])$/i;

interface Series {
  readonly recording: string;
  readonly name: string;
  readonly axis: Axis | undefined;
  readonly points: Point[];
}

/** Null for a table that is not one of curves. With `insist`, labels beside the values do not make it one of segments. */
export function readCurves(text: string, file: string, insist = false): Reading | null {
  const isEither = (columns: readonly Column[]): boolean => isHeader(columns) || curveLayoutOf(columns) !== null;
  if (!curveLayoutOf(findHeader(text, isEither)?.columns ?? [])) return null;
  const { header, rows: all, separator } = readTable(text, file, isEither);
  const named = curveLayoutOf(header!.cells.map(columnNamed));
  if (!named) return null;
  const rows = all.filter(({ cells }) => !isComment(cells) && !cells.every((cell, at) => cell === header!.cells[at]));
  const isFilled = (place: number): boolean => rows.some(({ cells }) => cells[place]);
  if (!insist && named.end >= 0 && named.labels.some(isFilled)) return null;
  const holdsNumbers = ({ place }: ValueColumn): boolean => rows.some(({ cells }) => readNumber(cells[place]) !== null);
  const layout = { ...named, values: named.values.filter(holdsNumbers) };
  if (layout.values.length === 0) return null;
  const stray = rows.find(({ cells }) => cells.slice(header!.cells.length).some(Boolean));
  if (stray)
    new Line(file, stray.line).fail(
      `there are ${stray.cells.length} cells, and the header has ${header!.cells.length}`,
    );

  const used = [layout.time, layout.end, layout.recording, ...layout.keys, ...layout.values.map(({ place }) => place)];
  const unread = header!.cells.filter((name, place) => name && !used.includes(place) && isFilled(place));
  const notes = unread.length > 0 ? [`These columns of ${file} are left out: ${unread.join(', ')}.`] : [];
  const series = seriesIn(rows, layout, separator, file).filter(({ points }) => points.some(isRated));
  const ratings = series.filter(({ axis }) => axis);
  const scale = scaleOf(ratings, RATING_SCALES);
  if (scale !== PAD_RANGE)
    notes.push(`The ratings in ${file} are taken to be on a scale from ${scale[0]} to ${scale[1]}.`);

  let room = MOST_VALUES;
  const tracks = series.map((each) => {
    const track = trackOf(each, each.axis ? scale : scaleOf([each], [[0, 1]]), file, notes);
    room -= track.pieces!.reduce((sum, { values }) => sum + values.length, 0);
    if (room < 0) throw new Failure(`${file} has more values than the limit of ${MOST_VALUES.toLocaleString('en')}.`);
    return { recording: each.recording, track };
  });
  const recordings = Array.from(
    Map.groupBy(tracks, ({ recording }) => recording),
    ([id, own]) => ({ id, tracks: own.map(({ track }) => track) }),
  );
  return { recordings, notes: [...new Set(notes)] };
}

function isRated({ value }: Point): boolean {
  return !Number.isNaN(value);
}

function seriesIn(rows: readonly Row[], layout: CurveLayout, separator: string, file: string): Series[] {
  const timesIn = (place: number): string[] => rows.map(({ cells }) => cells[place] ?? '');
  const times = timesIn(layout.time);
  const readTime = timeReader([...times, ...timesIn(layout.end)], separator);
  const apart = times.slice(1).map((time, at) => Math.abs(Number(time) - Number(times[at])));
  const isDoubtful = layout.unit === null && layout.end < 0 && times.every((time) => /^\d+$/.test(time));
  if (isDoubtful && apart.length > 0 && apart.every((each) => each === 0 || each >= DOUBTFUL_INTERVAL)) {
    new Line(file, rows.at(-1)!.line).fail(
      `"${times.at(-1)}" may be seconds or milliseconds: name the column "time (s)" or "time (ms)"`,
    );
  }
  // Corpora keep each axis in a file or folder of its name.
  const axisOfFile = axisIn(file.split(/[\\/]/).slice(-2).join(' '));
  const isPaired = new Set(layout.values.map(({ axis }) => axis)).size > 1;

  const series = new Map<string, Series>();
  for (const { cells, line: number } of rows) {
    const line = new Line(file, number);
    const time = readTime(cells[layout.time] ?? '', layout.unit, line);
    const end = layout.end < 0 ? undefined : line.span(time, readTime(cells[layout.end] ?? '', layout.unit, line)).end;
    const recording = unguarded(cells[layout.recording] ?? '');
    const owner = layout.keys.flatMap((place) => unguarded(cells[place] ?? '') || []).join('-');
    for (const column of layout.values) {
      const cell = cells[column.place] ?? '';
      const value =
        readNumber(cell) ??
        (MISSING.test(cell) ? NaN : line.fail(`"${cell.slice(0, 60)}" is not a number, such as 0.25`));
      const key = JSON.stringify([recording, owner, column.place]);
      if (!series.has(key))
        series.set(key, { recording, ...identify(column, owner, isPaired, axisOfFile), points: [] });
      series.get(key)!.points.push({ time, end, value });
    }
  }
  return [...series.values()];
}

/** A rating is named for its axis and whose it is, as "valence-Ana". */
function identify(
  column: ValueColumn,
  owner: string,
  isPaired: boolean,
  axisOfFile: Axis | undefined,
): Pick<Series, 'name' | 'axis'> {
  const whose = [owner, column.rest].filter(Boolean).join('-');
  const axis = column.axis ?? axisIn(whose) ?? (isPaired ? undefined : axisOfFile);
  if (!axis) return { name: whose || 'curve', axis };
  if (axisIn(whose) === axis) return { name: whose, axis };
  if (whose.startsWith(BOTH_AXES)) return { name: whose.replace(BOTH_AXES, axis), axis };
  return { name: whose ? `${axis}-${whose}` : axis, axis };
}

function scaleOf(series: readonly Series[], usual: readonly Range[]): Range {
  return scaleFor(
    series.flatMap(({ points }) => points.filter(isRated).map(({ value }) => value)),
    usual,
  );
}

function trackOf({ name, axis, points }: Series, range: Range, file: string, notes: string[]): FileTrack {
  const distinct = new Map<number, Point>();
  let clashes = 0;
  for (const point of points) {
    const earlier = distinct.get(point.time);
    if (earlier && isRated(earlier) && isRated(point) && earlier.value !== point.value) clashes++;
    if (!earlier || isRated(point)) distinct.set(point.time, point);
  }
  if (clashes > MOST_REPEATED * points.length) {
    throw new Failure(
      `${file} gives "${name}" several values at one time: tell them apart in a column named "annotator".`,
    );
  }
  if (clashes > 0) notes.push(`Where ${file} gives one time two values, the later row counts.`);
  const ordered = [...distinct.values()].sort((first, second) => first.time - second.time);
  const { step, pieces, isExact } = onGrid(ordered, file);
  if (!isExact) notes.push(`The curves of ${file} are put on even steps of ${toSeconds(step)} s.`);
  const isUnit = range[0] === 0 && range[1] === 1;
  return { name, segments: [], curve: { step, values: [], ...(!isUnit && { range }), ...(axis && { axis }) }, pieces };
}
