import type { Labelled } from '../../annotation/segment.ts';
import { byTime, overlap, type Span, support, toSeconds, totalLength } from '../../annotation/time.ts';
import { overlaps } from './overlaps.ts';

export type Matrix = readonly (readonly number[])[];

/** An index by label, in order of first appearance. Where a label overlaps itself, that time counts once. */
export interface Index {
  readonly labels: readonly string[];
  readonly spans: readonly (readonly Span[])[];
  readonly seconds: readonly number[];
}

export function indexOf(segments: readonly Labelled[]): Index {
  const groups = Map.groupBy(segments.toSorted(byTime), ({ label }) => label);
  const spans = [...groups.values()].map((group) => support(group));
  return { labels: [...groups.keys()], spans, seconds: spans.map((each) => toSeconds(totalLength(each))) };
}

/** The seconds that each label of `rows` shares with each label of `columns`. */
export function intersection(rows: Index, columns: Index): Matrix {
  const numbered = ({ spans }: Index): (Span & { number: number })[] =>
    spans.flatMap((each, number) => each.map((span) => ({ ...span, number })));
  const shared = rows.labels.map(() => columns.labels.map(() => 0));
  for (const [row, met] of overlaps(numbered(rows), numbered(columns))) {
    for (const column of met) shared[row.number][column.number] += overlap(row, column);
  }
  return shared.map((row) => row.map(toSeconds));
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function columnSums(matrix: Matrix): number[] {
  return (matrix[0] ?? []).map((_, column) => sum(matrix.map((row) => row[column])));
}
