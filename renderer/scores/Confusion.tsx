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

function linesOf(labels: readonly string[], order: readonly number[], last: string): Line[] {
  const rest = order.slice(MOST_SHOWN);
  return [
    ...order.slice(0, MOST_SHOWN).map((code) => ({ name: labels[code] || 'unlabelled', codes: [code] })),
    ...(rest.length > 0 ? [{ name: `${rest.length} more`, codes: rest }] : []),
    { name: last, codes: [labels.length] },
  ];
}

/** The longest label comes first, and partners lie on the diagonal. */
export function Confusion({
  matrix: { reference, hypothesis, partners, times },
}: {
  matrix: ConfusionMatrix;
}): ReactNode {
  const totals = times.map((row) => row.reduce((sum, time) => sum + time, 0));
  const order = [...reference.keys()].sort((one, other) => totals[other] - totals[one]);
  const across = new Set([...order.map((row) => partners[row]).filter((column) => column >= 0), ...hypothesis.keys()]);
  const [rows, columns] = [linesOf(reference, order, 'Only B'), linesOf(hypothesis, [...across], 'Only A')];

  const cell = (row: Line, column: Line): ReactNode => {
    let [time, whole] = [0, 0];
    for (const one of row.codes) {
      whole += totals[one];
      for (const other of column.codes) time += times[one][other];
    }
    const isPartner = row.codes.length === 1 && column.codes.length === 1 && partners[row.codes[0]] === column.codes[0];
    const tint = `var(${isPartner ? '--accent' : '--problem'}) ${time > 0 ? DEEPEST * Math.sqrt(time / whole) : 0}%`;
    return (
      <td
        key={column.codes[0]}
        data-partner={isPartner}
        style={{ background: `color-mix(in srgb, ${tint}, var(--sunken))` }}
      >
        {time > 0 && toSeconds(time).toFixed(toSeconds(time) < 1000 ? 1 : 0)}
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
        Confusion <span className="muted">seconds, with A down and B across</span>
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
