import { rowSortingFeature, tableFeatures, useTable, type SortingState } from '@tanstack/react-table';
import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useEffect, useId, useMemo, useRef, useState, type ReactNode } from 'react';
import { sorter, type Column } from './columns.ts';
import './table.css';
import { TableRow } from './TableRow.tsx';

const features = tableFeatures({ rowSortingFeature });
const ROW_HEIGHT = 26;

interface TableProps<Row> {
  readonly name: string;
  readonly rows: readonly Row[];
  readonly columns: readonly Column<Row>[];
  readonly idOf: (row: Row) => string | number;
  /** The last is the current row, which is kept in view. */
  readonly picked: readonly Row[];
  readonly onPick: (rows: readonly Row[], how: 'click' | 'key' | 'add') => void;
  readonly onContextMenu?: (event: React.MouseEvent) => void;
  /** Is told the rows in the order shown, whenever that changes. */
  readonly onOrder?: (rows: readonly Row[]) => void;
  readonly empty: ReactNode;
}

/**
 * Only the rows in view exist, for the table model as for the page, so an edit costs the same among fifty thousand
 * rows as among fifty. Arrows move, Shift and Ctrl pick many, and F2 or a double click edits a cell.
 */
export function VirtualTable<Row extends object>(props: TableProps<Row>): ReactNode {
  const { name, columns, idOf, picked, onPick, onContextMenu, onOrder, empty } = props;
  const [scroller, id] = [useRef<HTMLDivElement>(null), useId()];
  const [sorting, setSorting] = useState<SortingState>([]);
  const [editing, setEditing] = useState<{ row: string | number; column: string } | null>(null);
  const sort = useMemo(() => sorter(columns, sorting), [columns, sorting]);
  const rows = useMemo(() => sort(props.rows), [sort, props.rows]);
  useEffect(() => onOrder?.(rows), [onOrder, rows]);
  const pickedIds = useMemo(() => new Set(picked.map(idOf)), [picked, idOf]);
  const currentId = picked.length > 0 ? idOf(picked.at(-1)!) : null;
  const current = useMemo(
    () => (currentId === null ? -1 : rows.findIndex((row) => idOf(row) === currentId)),
    [rows, currentId, idOf],
  );

  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    overscan: 3,
  });
  const items = virtualizer.getVirtualItems();
  const [first, end] = [items[0]?.index ?? 0, (items.at(-1)?.index ?? -1) + 1];
  const table = useTable({
    features,
    columns: useMemo(
      () => columns.map(({ id, header, sortBy }) => ({ id, header, accessorFn: sortBy, sortDescFirst: false })),
      [columns],
    ),
    data: useMemo(() => rows.slice(first, end), [rows, first, end]),
    getRowId: (row) => String(idOf(row)),
    manualSorting: true,
    state: { sorting },
    onSortingChange: setSorting,
  });
  useEffect(() => {
    if (current >= 0) virtualizer.scrollToIndex(current);
  }, [current, virtualizer]);

  // An editor whose row has gone must not come back later and take the keys.
  if (editing && !table.getRowModel().rowsById[editing.row]) setEditing(null);

  const pickUpTo = (index: number): void => {
    const anchor = Math.max(
      0,
      rows.findIndex((row) => idOf(row) === idOf(picked[0] ?? rows[index])),
    );
    onPick(anchor <= index ? rows.slice(anchor, index + 1) : rows.slice(index, anchor + 1).reverse(), 'add');
  };
  const targetOf = ({ target }: React.MouseEvent): { index: number; column: string | undefined } => ({
    index: Number((target as Element).closest('[aria-rowindex]')?.ariaRowIndex) - 2,
    column: (target as Element).closest<HTMLElement>('[data-column]')?.dataset.column,
  });
  const startEditing = (row: Row | undefined, column: Column<Row> | undefined): void => {
    if (row && column?.edit) setEditing({ row: idOf(row), column: column.id });
  };
  const stopEditing = (step: number): void => {
    const editable = columns.filter(({ edit }) => edit);
    const next =
      step === 0 ? undefined : editable[editable.findIndex((column) => column.id === editing?.column) + step];
    setEditing(next && editing ? { ...editing, column: next.id } : null);
    if (!next && scroller.current?.contains(document.activeElement)) scroller.current.focus();
  };

  const onClick = (event: React.MouseEvent): void => {
    const { index } = targetOf(event);
    const row = rows[index];
    if (!row || (event.target as Element).closest('input, button')) return;
    if (event.shiftKey) pickUpTo(index);
    else if (!event.ctrlKey && !event.metaKey) onPick([row], 'click');
    else onPick(pickedIds.has(idOf(row)) ? picked.filter((each) => idOf(each) !== idOf(row)) : [...picked, row], 'add');
  };
  const onKeyDown = (event: React.KeyboardEvent): void => {
    if (event.target !== event.currentTarget || event.altKey || rows.length === 0) return;
    const hasCtrl = event.ctrlKey || event.metaKey;
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -Infinity, End: Infinity };
    const index = Math.max(0, Math.min(rows.length - 1, current + steps[event.key as keyof typeof steps]));
    if (hasCtrl && event.key === 'a') onPick(rows, 'add');
    else if (hasCtrl) return;
    else if (event.key === 'Enter' && !event.shiftKey && rows[current]) onPick([rows[current]], 'click');
    else if (event.key === 'F2' && !event.shiftKey && picked.length === 1)
      startEditing(
        rows[current],
        columns.find(({ edit }) => edit?.first),
      );
    else if (Number.isNaN(index)) return;
    else if (event.shiftKey) pickUpTo(index);
    else onPick([rows[index]], 'key');
    event.preventDefault();
  };

  return (
    <div className="table-frame">
      <div
        ref={scroller}
        className="table"
        role="grid"
        tabIndex={0}
        aria-label={name}
        aria-multiselectable
        aria-rowcount={rows.length + 1}
        aria-activedescendant={current >= first && current < end ? `${id}${current}` : undefined}
        style={{ '--columns': columns.map(({ width }) => width).join(' ') } as React.CSSProperties}
        onKeyDown={onKeyDown}
        onClick={onClick}
        // Taking the focus commits a cell that is being edited, before it scrolls away.
        onWheel={({ currentTarget }) => editing && currentTarget.focus()}
        onDoubleClick={(event) =>
          startEditing(
            rows[targetOf(event).index],
            columns.find((column) => column.id === targetOf(event).column),
          )
        }
        onContextMenu={(event) => {
          const row = rows[targetOf(event).index];
          if (row && !pickedIds.has(idOf(row))) onPick([row], 'add');
          if (row) onContextMenu?.(event);
        }}
      >
        <div role="rowgroup" style={{ height: virtualizer.getTotalSize() }}>
          <div role="row" className="table-row table-head" aria-rowindex={1}>
            {table.getFlatHeaders().map(({ column }, index) => (
              <Header
                key={column.id}
                column={columns[index]}
                sorted={column.getIsSorted()}
                onSort={column.getToggleSortingHandler()}
              />
            ))}
          </div>
          {table.getRowModel().rows.map(({ id: key, original: row }, offset) => {
            const isEdited = editing?.row === idOf(row);
            return (
              <TableRow
                key={key}
                id={`${id}${first + offset}`}
                row={row}
                index={first + offset}
                top={items[offset].start}
                columns={columns}
                isPicked={pickedIds.has(idOf(row))}
                editing={isEdited ? { column: editing.column, stop: stopEditing } : null}
              />
            );
          })}
        </div>
      </div>
      {rows.length === 0 && <div className="empty">{empty}</div>}
    </div>
  );
}

interface HeaderProps {
  readonly column: Pick<Column<never>, 'header' | 'numeric' | 'sortBy'>;
  readonly sorted: false | 'asc' | 'desc';
  readonly onSort: ((event: unknown) => void) | undefined;
}

function Header({ column: { header, numeric, sortBy }, sorted, onSort }: HeaderProps): ReactNode {
  const Arrow = sorted === 'asc' ? ArrowUp : ArrowDown;
  return (
    <div
      role="columnheader"
      data-numeric={numeric}
      aria-sort={sorted ? (sorted === 'asc' ? 'ascending' : 'descending') : undefined}
    >
      {sortBy ? (
        <button type="button" onClick={onSort}>
          {header}
          {sorted && <Arrow size={11} />}
        </button>
      ) : (
        header
      )}
    </div>
  );
}
