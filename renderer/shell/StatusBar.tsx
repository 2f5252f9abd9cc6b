import { Check, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { lengthOf, toSeconds, totalLength } from '#app/annotation/time.ts';
import { formatTime } from '#app/annotation/timecode.ts';
import { request } from '../bridge.ts';
import { IconButton } from '../controls/buttons.tsx';
import { useSaving } from '../editing/saving.ts';
import { useWorkspace, type Workspace } from '../editing/workspace.ts';
import { useLibrary } from '../library/library-state.ts';
import { TeachingProgress } from '../teaching/TeachingBar.tsx';
import { Rendering } from '../summary/Rendering.tsx';
import { useNotices } from './notices.ts';

export function StatusBar(): ReactNode {
  return (
    <footer className="status">
      {useLibrary(({ project }) => project !== null) && <Saved />}
      <Message />
      <TeachingProgress />
      <Rendering />
      <Analysis />
    </footer>
  );
}

function Saved(): ReactNode {
  const isReadOnly = useLibrary(({ project }) => project?.readOnly);
  const state = useSaving(({ pending, unsaved }) =>
    unsaved ? 'Not saved' : isReadOnly ? 'Read-only project' : pending > 0 ? 'Saving…' : 'All changes saved',
  );
  const isProblem = state === 'Not saved' || isReadOnly;
  return (
    <span className={isProblem ? 'saved problem' : 'saved muted'}>
      {isProblem ? <TriangleAlert size={13} /> : <Check size={13} />}
      {state}
    </span>
  );
}

function describe({ selection, marks }: Workspace): string {
  const seconds = (length: number): string => `${toSeconds(length).toFixed(3)} s`;
  if (selection.length > 1) return `${selection.length.toLocaleString()} segments, ${seconds(totalLength(selection))}`;
  const { begin, end } = selection[0] ?? marks ?? {};
  if (begin === undefined) return '';
  if (end === null) return `Begin marked at ${formatTime(begin)}`;
  const times = `${formatTime(begin)} to ${formatTime(end)} (${seconds(lengthOf({ begin, end }))})`;
  if (marks) return `Marked ${times}`;
  const { label, checked, note } = selection[0];
  return [label || 'No label', times, checked ? 'checked' : 'unchecked', note].filter(Boolean).join(' · ');
}

/** The latest passing notice, or else what is selected. */
function Message(): ReactNode {
  const notice = useNotices((notices) => notices.findLast(({ kind }) => kind !== 'problem'));
  const selected = useWorkspace(describe);
  return (
    <span className="message spring" role="status">
      <span className="clipped">{selected}</span>
      {notice && (
        <span className="passing clipped" data-kind={notice.kind}>
          {notice.text}
        </span>
      )}
    </span>
  );
}

function Analysis(): ReactNode {
  const job = useLibrary(({ jobs }) => jobs.values().find(({ state }) => state === 'running'));
  const waiting = useLibrary(({ jobs }) =>
    jobs.values().reduce((count, { state }) => count + Number(state === 'waiting'), 0),
  );
  if (!job) return null;
  const { id, recordingId, activity, share, secondsLeft } = job;
  const left =
    secondsLeft === null
      ? ''
      : secondsLeft < 90
        ? `, ${Math.ceil(secondsLeft)} s left`
        : `, ${Math.round(secondsLeft / 60)} min left`;
  return (
    <span className="analysis">
      <span className="clipped">
        {recordingId}: {activity} {Math.floor(100 * share)}%{left}
        {waiting > 0 && ` · ${waiting} waiting`}
      </span>
      <progress value={share} aria-label="Analysis" />
      <IconButton icon={X} name="Cancel this analysis" onClick={() => void request('cancelJob', id)} />
    </span>
  );
}
