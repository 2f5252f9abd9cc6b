import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { labelOf, trackOf, vocabularyOf } from '#app/annotation/contents.ts';
import { markChecked, relabel, reshape, setNote } from '#app/annotation/segment-edits.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { lengthOf, toSeconds } from '#app/annotation/time.ts';
import { formatTime, parseTime } from '#app/annotation/timecode.ts';
import type { Hit } from '#app/api.ts';
import type { Column } from '../controls/columns.ts';
import { Swatch } from '../controls/Swatch.tsx';
import { edit } from '../editing/saving.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { notify } from '../shell/notices.ts';

const text = (value: string): ReactNode => (
  <span className="clipped" dir="auto" title={value}>
    {value}
  </span>
);

function LabelCell({ segment: { trackId, label } }: { segment: Segment }): ReactNode {
  return (
    <>
      <Swatch label={useWorkspace(({ contents }) => labelOf(contents, trackId, label))} />
      {text(label)}
    </>
  );
}

function TrackCell({ trackId }: { trackId: number }): ReactNode {
  return text(useWorkspace(({ contents }) => trackOf(contents, trackId)?.name ?? ''));
}

function edge(id: 'begin' | 'end', header: string): Column<Segment> {
  const commit = (segment: Segment, typed: string): void => {
    const time = parseTime(typed);
    if (time === null) notify(`“${typed}” is not a time. Type it as 1:23.5 or 83.5.`);
    else edit('Resize segment', () => reshape(segment, { [id]: time }));
  };
  const cell = (segment: Segment): string => formatTime(segment[id]);
  return {
    id,
    header,
    width: 'var(--time-column)',
    numeric: true,
    sortBy: (segment) => segment[id],
    cell,
    edit: { text: cell, commit },
  };
}

const [BEGIN, END] = [edge('begin', 'Begin'), edge('end', 'End')];

const LENGTH: Column<Segment> = {
  id: 'length',
  header: 'Length',
  width: '56px',
  numeric: true,
  sortBy: lengthOf,
  cell: (segment) => toSeconds(lengthOf(segment)).toFixed(2),
};

const LABEL: Column<Segment> = {
  id: 'label',
  header: 'Label',
  width: 'minmax(0, 3fr)',
  sortBy: ({ label }) => label,
  cell: (segment) => <LabelCell segment={segment} />,
  edit: {
    first: true,
    text: ({ label }) => label,
    commit: (segment, label) => edit('Relabel segment', (contents) => relabel(contents, [segment], label.trim())),
    suggestions: ({ trackId }) => vocabularyOf(useWorkspace.getState().contents, trackId).map((label) => label.text),
  },
};

const NOTE: Column<Segment> = {
  id: 'note',
  header: 'Note',
  width: 'minmax(42px, 1fr)',
  sortBy: ({ note }) => note,
  cell: ({ note }) => text(note),
  edit: {
    text: ({ note }) => note,
    commit: (segment, note) => edit('Write note', () => setNote([segment], note.trim())),
  },
};

/** A tick if a person has checked it, else how sure the machine was. */
const SURE: Column<Segment> = {
  id: 'sure',
  header: 'Sure',
  width: '48px',
  numeric: true,
  sortBy: ({ checked, confidence }) => (checked ? 2 : (confidence ?? -1)),
  cell: (segment) => {
    const { checked, confidence } = segment;
    const name = checked ? 'Mark unchecked' : 'Mark checked';
    return (
      <button
        className={checked ? 'tick' : 'tick muted'}
        tabIndex={-1}
        title={name}
        onClick={() => edit(name, () => markChecked([segment], !checked))}
      >
        {checked ? (
          <Check size={14} role="img" aria-label="Checked" />
        ) : confidence === null ? (
          '–'
        ) : (
          `${Math.floor(100 * confidence)}%`
        )}
      </button>
    );
  },
};

const TRACK: Column<Segment> = {
  id: 'track',
  header: 'Track',
  width: 'minmax(0, 2fr)',
  sortBy: ({ trackId }) => trackOf(useWorkspace.getState().contents, trackId)?.name ?? '',
  cell: ({ trackId }) => <TrackCell trackId={trackId} />,
};

export const TRACK_COLUMNS = [BEGIN, END, LENGTH, LABEL, NOTE, SURE];
export const RECORDING_COLUMNS = [TRACK, BEGIN, END, LABEL, NOTE, SURE];
export const PROJECT_COLUMNS: Column<Hit>[] = [
  ...(['recordingId', 'track', 'label', 'note'] as const).map((id, index) => ({
    id,
    header: ['Recording', 'Track', 'Label', 'Note'][index],
    width: `minmax(0, ${[3, 2, 3, 2][index]}fr)`,
    sortBy: (hit: Hit) => hit[id],
    cell: (hit: Hit) => text(hit[id]),
  })),
  { ...BEGIN, width: '88px', edit: undefined },
];
