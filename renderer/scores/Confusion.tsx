import type { ReactNode } from 'react';
import { toSeconds } from '#app/annotation/time.ts';
import type { ConfusionMatrix } from '#app/scoring/confusion.ts';

/** A side's labels beyond this many, the briefest, are summed in one row or column. */
const MOST_SHOWN = 12;
/** The tint of a cell that holds all of its row, in percent. Text stays readable on it. */
const DEEPEST = 40;

interface Line {
  readonly name: string;
  readonly codes: readonly number[];
}

/** What the cells hold, and what the last row and column stand for. Null leaves them out. */
export interface Reading {
  readonly caption: string;
  readonly lastRow: string | null;
  readonly lastColumn: string | null;
  /** Whether the cell in which they meet counts as right. */
  readonly lastAgree: boolean;
  amount(value: number): string;
}

const IN_SECONDS: Reading = {
  caption: 'seconds, with A down and B across',
  lastRow: 'Only B',
  lastColumn: 'Only A',
  lastAgree: false,
  amount: (time) => toSeconds(time).toFixed(toSeconds(time) < 1000 ? 1 : 0),
};

function linesOf(labels: readonly string[], order: readonly number[], last: string | null): Line[] {
  const rest = order.slice(MOST_SHOWN);
  return [
    ...order.slice(0, MOST_SHOWN).map((code) => ({ name: labels[code] || 'unlabelled', codes: [code] })),
    ...(rest.length > 0 ? [{ name: `${rest.length} more`, codes: rest }] : []),
    ...(last === null ? [] : [{ name: last, codes: [labels.length] }]),
  ];
}

/** The longest label comes first, and partners lie on the diagonal. */
export function Confusion({
  matrix: { reference, hypothesis, partners, times },
  reading: { caption, lastRow, lastColumn, lastAgree, amount } = IN_SECONDS,
}: {
  matrix: ConfusionMatrix;
  reading?: Reading;
}): ReactNode {
  const totals = times.map((row) => row.reduce((sum, time) => sum + time, 0));
  const order = [...reference.keys()].sort((one, other) => totals[other] - totals[one]);
  const across = new Set([...order.map((row) => partners[row]).filter((column) => column >= 0), ...hypothesis.keys()]);
  const [rows, columns] = [linesOf(reference, order, lastRow), linesOf(hypothesis, [...across], lastColumn)];

  const cell = (row: Line, column: Line): ReactNode => {
    let [time, whole] = [0, 0];
    for (const one of row.codes) {
      whole += totals[one];
      for (const other of column.codes) time += times[one][other];
    }
    const partner = partners[row.codes[0]] ?? (lastAgree ? hypothesis.length : -1);
    const isPartner = row.codes.length === 1 && column.codes.length === 1 && partner === column.codes[0];
    const tint = `var(${isPartner ? '--accent' : '--problem'}) ${time > 0 ? DEEPEST * Math.sqrt(time / whole) : 0}%`;
    return (
      <td
        key={column.codes[0]}
        data-partner={isPartner}
        style={{ background: `color-mix(in srgb, ${tint}, var(--sunken))` }}
      >
        {time > 0 && amount(time)}
      </td>
    );
  };
  const heading = ({ name, codes }: Line, scope: 'row' | 'col'): ReactNode => (
    <th key={codes[0]} scope={scope} className="clipped" title={name}>
      {name}
    </th>
  );
  return (
    <section>
      <h2>
        Confusion <span className="muted">{caption}</span>
      </h2>
      <div className="confusion" role="group" aria-label="Confusion matrix" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <td />
              {columns.map((column) => heading(column, 'col'))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.codes[0]}>
                {heading(row, 'row')}
                {columns.map((column) => cell(row, column))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
