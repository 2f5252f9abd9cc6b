import type { ReactNode } from 'react';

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

export function sortRows<Row>(
  rows: readonly Row[],
  columns: readonly Column<Row>[],
  sorting: readonly { id: string; desc: boolean }[],
): readonly Row[] {
  // Each sort is stable, so going from the last key to the first leaves ties in the order of the later keys.
  return sorting.reduceRight((sorted, { id, desc }) => {
    const sortBy = columns.find((column) => column.id === id)?.sortBy;
    if (!sortBy) return sorted;
    // Collation is slow and labels repeat, so only the distinct values are compared.
    const groups = [...Map.groupBy(sorted, sortBy)].sort(([one], [other]) =>
      typeof one === 'number' ? one - Number(other) : naturalOrder(one, String(other)),
    );
    return (desc ? groups.reverse() : groups).flatMap(([, members]) => members);
  }, rows);
}
