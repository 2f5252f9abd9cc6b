import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { HistoryStep } from '#app/api.ts';
import type { Column } from '../controls/columns.ts';
import { VirtualTable } from '../controls/VirtualTable.tsx';
import { useSaving } from '../editing/saving.ts';
import { readHistory } from './read-history.ts';
import { travelTo } from './travel.ts';

const BEGINNING: HistoryStep = { step: -1, name: 'Before any edit', recordingId: null, time: 0, undone: false };
const WHEN = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  hourCycle: 'h23',
});
/** A run of quick edits reads the history once. */
const LAG_MS = 100;

const COLUMNS: Column<HistoryStep>[] = [
  {
    id: 'edit',
    header: 'Edit',
    width: 'minmax(0, 2fr)',
    cell: ({ name, undone }) =>
      undone ? <s className="clipped muted">{name}</s> : <span className="clipped">{name}</span>,
  },
  {
    id: 'recording',
    header: 'Recording',
    width: 'minmax(0, 1fr)',
    cell: ({ recordingId }) => <span className="clipped muted">{recordingId}</span>,
  },
  {
    id: 'time',
    header: 'When',
    width: '98px',
    numeric: true,
    cell: ({ time }) => time > 0 && <span className="muted">{WHEN.format(time)}</span>,
  },
];

const idOf = ({ step }: HistoryStep): number => step;

/** The latest edit is at the top. A click or Enter on a row undoes or redoes up to it. */
export function HistoryPanel(): ReactNode {
  const revision = useSaving((saving) => saving.revision);
  const [steps, setSteps] = useState<readonly HistoryStep[]>([]);
  const known = useRef(steps);
  const [cursor, setCursor] = useState<{ step: HistoryStep; revision: number } | null>(null);
  useEffect(() => {
    const timer = setTimeout(async () => setSteps((known.current = await readHistory(known.current))), LAG_MS);
    return () => clearTimeout(timer);
  }, [revision]);

  const rows = steps.length > 0 ? [...steps, BEGINNING] : steps;
  return (
    <VirtualTable
      name="History"
      rows={rows}
      columns={COLUMNS}
      idOf={idOf}
      picked={cursor?.revision === revision ? [cursor.step] : rows.filter(({ undone }) => !undone).slice(0, 1)}
      onPick={([step], how) =>
        how === 'click' ? void travelTo(step.step) : setCursor(step ? { step, revision } : null)
      }
      empty="Your edits will be listed here. Each is saved as you make it, and can be undone even after a restart."
    />
  );
}
