import { memo, useRef, type ReactNode } from 'react';
import type { Column } from './columns.ts';

interface RowProps<Row> {
  readonly id: string;
  readonly row: Row;
  readonly index: number;
  readonly top: number;
  readonly columns: readonly Column<Row>[];
  readonly isPicked: boolean;
  /** `stop` is told whether to go on to the next editable cell, the previous one, or none. */
  readonly editing: { readonly column: string; readonly stop: (step: number) => void } | null;
}

function PlainRow<Row>({ id, row, index, top, columns, isPicked, editing }: RowProps<Row>): ReactNode {
  return (
    <div id={id} role="row" className="table-row" aria-rowindex={index + 2} aria-selected={isPicked} style={{ top }}>
      {columns.map((column) => (
        <div key={column.id} role="gridcell" data-column={column.id} data-numeric={column.numeric}>
          {editing?.column === column.id ? (
            <CellEditor row={row} column={column} stop={editing.stop} />
          ) : (
            column.cell(row)
          )}
        </div>
      ))}
    </div>
  );
}

export const TableRow = memo(PlainRow) as typeof PlainRow;

function CellEditor<Row>({
  row,
  column,
  stop,
}: {
  row: Row;
  column: Column<Row>;
  stop: (step: number) => void;
}): ReactNode {
  const { text, commit, suggestions } = column.edit!;
  const isOver = useRef(false);
  const finish = (value: string | null, step: number): void => {
    if (isOver.current) return;
    isOver.current = true;
    if (value !== null && value !== text(row)) commit(row, value);
    stop(step);
  };
  const onKeyDown = (event: React.KeyboardEvent<HTMLInputElement>): void => {
    if (event.nativeEvent.isComposing || !['Enter', 'Tab', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    finish(
      event.key === 'Escape' ? null : event.currentTarget.value,
      event.key === 'Tab' ? (event.shiftKey ? -1 : 1) : 0,
    );
  };
  return (
    <>
      <input
        type="text"
        dir="auto"
        autoFocus
        aria-label={column.header}
        list="cell-suggestions"
        defaultValue={text(row)}
        onFocus={({ target }) => target.select()}
        onKeyDown={onKeyDown}
        onBlur={({ target }) => finish(target.value, 0)}
      />
      <datalist id="cell-suggestions">
        {suggestions?.(row).map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
    </>
  );
}
