import type { ReactNode } from 'react';
import { labelOf } from '#app/annotation/contents.ts';
import type { Track } from '#app/annotation/track.ts';
import type { HeatMap } from '#app/review/heat-map.ts';
import { Swatch } from '../controls/Swatch.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { LabelGlimpse } from '../review/Glimpse.tsx';
import { endsOf, stateOf } from './link-state.ts';

export interface Cell {
  readonly voice: string;
  readonly face: string;
}

interface Props {
  readonly map: HeatMap;
  readonly heard: Track;
  readonly seen: Track;
  readonly isShare: boolean;
  readonly picked: Cell | null;
  readonly onPick: (cell: Cell) => void;
}

/** The share of the accent colour in the hottest cell. More would drown its number. */
const HOTTEST = 50;

export function HeatTable({ map: { rows, columns, values }, heard, seen, isShare, picked, onPick }: Props): ReactNode {
  const contents = useWorkspace((workspace) => workspace.contents);
  const highest = Math.max(...values.flat()) || 1;
  const step = (event: React.KeyboardEvent): void => {
    const [down, right] =
      { ArrowDown: [1, 0], ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowLeft: [0, -1] }[event.key] ?? [];
    if (down === undefined) return;
    event.preventDefault();
    const [voice, face] = picked
      ? [rows[rows.indexOf(picked.voice) + down], columns[columns.indexOf(picked.face) + right]]
      : [rows[0], columns[0]];
    if (voice !== undefined && face !== undefined) onPick({ voice, face });
  };
  return (
    <div className="scroller heat">
      <table
        role="grid"
        tabIndex={0}
        aria-label="Association matrix"
        aria-activedescendant={picked ? 'picked-cell' : undefined}
        onKeyDown={step}
      >
        <thead>
          <tr>
            <td />
            {columns.map((face) => (
              <th key={face} scope="col" title={face}>
                <span className="upright clipped">{face}</span>
                <LabelGlimpse label={labelOf(contents, seen.id, face)} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((voice, row) => (
            <tr key={voice}>
              <th scope="row" title={voice}>
                <span>
                  <Swatch label={labelOf(contents, heard.id, voice)} />
                  <span className="clipped spring">{voice}</span>
                  <LabelGlimpse label={labelOf(contents, heard.id, voice)} />
                </span>
              </th>
              {columns.map((face, column) => {
                const [value, state] = [
                  values[row][column],
                  stateOf(contents, endsOf(contents, heard, voice, seen, face)),
                ];
                const isPicked = picked?.voice === voice && picked.face === face;
                const text = isShare ? String(Math.round(100 * value)) : value.toFixed(value < 10 ? 1 : 0);
                return (
                  <td
                    key={face}
                    id={isPicked ? 'picked-cell' : undefined}
                    role="gridcell"
                    aria-selected={isPicked}
                    aria-label={`${voice} with ${face}: ${text}${isShare ? '%' : ' s'}, ${state}`}
                    data-state={state}
                    style={{
                      backgroundColor: `color-mix(in srgb, var(--accent) ${(HOTTEST * Math.sqrt(value / highest)).toFixed(0)}%, var(--sunken))`,
                    }}
                    onClick={() => onPick({ voice, face })}
                  >
                    {value > 0 && text}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
