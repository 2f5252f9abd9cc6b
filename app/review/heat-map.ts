import { fuse, type Operator } from '../analysers/links/fusion.ts';
import { columnSums, indexOf, intersection, sum, type Matrix } from '../analysers/links/intersection.ts';
import { lengthOf, span, type Span } from '../annotation/time.ts';
import type { Timeline } from '../annotation/timeline.ts';

export type Measure = 'seconds' | 'rows' | 'columns' | Operator;

export interface HeatMap {
  /** Labels, the longest first. */
  readonly rows: readonly string[];
  readonly columns: readonly string[];
  readonly seconds: Matrix;
  /** The measure's values, worked out over all labels, also those left off. */
  readonly values: Matrix;
  readonly leftOff: number;
}

/** More labels than this on a side could not be read. */
const MOST_LABELS = 40;

export function heatMap(heard: Timeline, seen: Timeline, measure: Measure): HeatMap {
  const [voices, faces] = [indexOf(heard.segments), indexOf(seen.segments)];
  const shared = intersection(voices, faces);
  const values = measured(shared, measure);
  const [rows, columns] = [voices, faces].map(({ seconds }) =>
    [...seconds.keys()].sort((one, other) => seconds[other] - seconds[one]).slice(0, MOST_LABELS),
  );
  const shown = (matrix: Matrix): Matrix => rows.map((row) => columns.map((column) => matrix[row][column]));
  return {
    rows: rows.map((row) => voices.labels[row]),
    columns: columns.map((column) => faces.labels[column]),
    seconds: shown(shared),
    values: shown(values),
    leftOff: voices.labels.length + faces.labels.length - rows.length - columns.length,
  };
}

function measured(shared: Matrix, measure: Measure): Matrix {
  if (measure === 'seconds') return shared;
  if (measure !== 'rows' && measure !== 'columns') return fuse(shared, measure);
  const [rowTotals, columnTotals] = [shared.map(sum), columnSums(shared)];
  return shared.map((cells, row) =>
    cells.map((seconds, column) => seconds && seconds / (measure === 'rows' ? rowTotals[row] : columnTotals[column])),
  );
}

/** When a voice is heard while a face is seen, the longest first. */
export function momentsOf(heard: Timeline, voice: string, seen: Timeline, face: string): Span[] {
  return heard.segments
    .filter(({ label }) => label === voice)
    .flatMap((turn) =>
      seen
        .touching(turn)
        .flatMap(({ label, begin, end }) =>
          label === face ? span(Math.max(begin, turn.begin), Math.min(end, turn.end)) : [],
        ),
    )
    .filter((moment) => lengthOf(moment) > 0)
    .sort((one, other) => lengthOf(other) - lengthOf(one));
}
