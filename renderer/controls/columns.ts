import type { ReactNode } from 'react';
import { difference } from '#app/annotation/difference.ts';
import { bisect } from '#app/annotation/timeline.ts';

export interface Column<Row> {
  readonly id: string;
  readonly header: string;
  /** A CSS grid track size. */
  readonly width: string;
  readonly numeric?: boolean;
  readonly cell: (row: Row) => ReactNode;
  readonly sortBy?: (row: Row) => string | number;
  readonly edit?: {
    readonly text: (row: Row) => string;
    readonly commit: (row: Row, text: string) => void;
    readonly suggestions?: (row: Row) => readonly string[];
    /** Whether F2 starts here. */
    readonly first?: boolean;
  };
}

/** As people sort: "ep2" before "ep10". */
export const naturalOrder: (first: string, second: string) => number = new Intl.Collator(undefined, { numeric: true })
  .compare;

type Sorting = readonly { id: string; desc: boolean }[];

/** Up to this many changed rows are slotted into the last order. */
const MOST_SLOTTED = 32;

function compare(one: string | number, other: string | number): number {
  return typeof one === 'number' ? one - Number(other) : naturalOrder(one, String(other));
}

/** Sorts lists, leaving ties as they came. A list that differs little from the one before costs little. */
export function sorter<Row>(
  columns: readonly Column<Row>[],
  sorting: Sorting,
): (rows: readonly Row[]) => readonly Row[] {
  const keys = sorting.flatMap(({ id, desc }) => {
    const sortBy = columns.find((column) => column.id === id)?.sortBy;
    return sortBy ? { sortBy, sign: desc ? -1 : 1 } : [];
  });
  const order = (one: Row, other: Row): number =>
    keys.reduce((found, { sortBy, sign }) => found || sign * compare(sortBy(one), sortBy(other)), 0);

  // Each sort is stable, so going from the last key to the first leaves ties in the order of the later keys.
  const sortAll = (rows: readonly Row[]): readonly Row[] =>
    keys.reduceRight((sorted, { sortBy, sign }) => {
      const values = sorted.map(sortBy);
      const ranks = typeof values[0] === 'number' ? (values as number[]) : ranksOf(values as string[]);
      const places = values.map((_, place) => place).sort((one, other) => sign * (ranks[one] - ranks[other]));
      return places.map((place) => sorted[place]);
    }, rows);

  let [given, sorted]: (readonly Row[])[] = [[], []];
  return (rows) => {
    if (keys.length === 0) return rows;
    const { removed, added } = difference(given, rows);
    const changed = removed.length + added.length;
    given = rows;
    // If no row has changed, something else that they are sorted by may have.
    if (changed === 0 || changed > MOST_SLOTTED) return (sorted = sortAll(rows));
    const patched = sorted.slice();
    for (const row of removed) patched.splice(patched.indexOf(row), 1);
    for (const row of added) {
      const place = rows.indexOf(row);
      const isAfter = (at: number): boolean => (order(patched[at], row) || rows.indexOf(patched[at]) - place) > 0;
      patched.splice(bisect(patched.length, isAfter), 0, row);
    }
    return (sorted = patched);
  };
}

/** Collation is slow and labels repeat, so only the distinct texts are compared. */
function ranksOf(texts: readonly string[]): number[] {
  const ranks = new Map([...new Set(texts)].sort(naturalOrder).map((text, rank) => [text, rank]));
  return texts.map((text) => ranks.get(text)!);
}
