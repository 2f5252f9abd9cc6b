import { Palette, Pencil, Trash2 } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { timelineOf, vocabularyOf } from '#app/annotation/contents.ts';
import { addLabels, LABEL_KEYS, recolour, removeLabel, setLabelKey } from '#app/annotation/label-edits.ts';
import { lengthOf } from '#app/annotation/time.ts';
import { formatTime } from '#app/annotation/timecode.ts';
import type { Label } from '#app/annotation/track.ts';
import { TRACK_ACTIONS } from '../actions/track-actions.ts';
import { ActionButton, IconButton } from '../controls/buttons.tsx';
import type { Column } from '../controls/columns.ts';
import { pick } from '../controls/Picker.tsx';
import { Swatch } from '../controls/Swatch.tsx';
import { VirtualTable } from '../controls/VirtualTable.tsx';
import { edit } from '../editing/saving.ts';
import { activateLane, activeTrack, useWorkspace } from '../editing/workspace.ts';
import { notify } from '../shell/notices.ts';
import { inLaneOrder } from '../timeline/layout.ts';
import { PALETTE } from './palette.ts';

interface Entry {
  readonly label: Label;
  readonly count: number;
  readonly time: number;
}

function giveKey({ label }: Entry, typed: string): void {
  const key = typed.trim() || null;
  if (key && !LABEL_KEYS.includes(key)) notify('A label’s key is a digit from 1 to 9, or nothing.');
  else edit('Change key', (contents) => setLabelKey(contents, label, key));
}

const COLUMNS: Column<Entry>[] = [
  {
    id: 'label',
    header: 'Label',
    width: 'minmax(0, 1fr)',
    sortBy: ({ label }) => label.text,
    cell: ({ label }) => (
      <>
        <Swatch label={label} />
        <span className="clipped" dir="auto">
          {label.text}
        </span>
      </>
    ),
  },
  {
    id: 'key',
    header: 'Key',
    width: '46px',
    cell: ({ label }) => label.key && <kbd>{label.key}</kbd>,
    edit: { text: ({ label }) => label.key ?? '', commit: giveKey, first: true },
  },
  {
    id: 'count',
    header: 'Segments',
    width: '76px',
    numeric: true,
    sortBy: ({ count }) => count,
    cell: ({ count }) => count,
  },
  {
    id: 'time',
    header: 'Time',
    width: '76px',
    numeric: true,
    sortBy: ({ time }) => time,
    cell: ({ time }) => formatTime(time, 1),
  },
];

const idOf = ({ label }: Entry): number => label.id;

async function chooseColour(label: Label): Promise<void> {
  const options = PALETTE.map(({ name }, colour) => ({
    value: String(colour),
    text: name,
    label: { ...label, colour },
  }));
  const colour = await pick({ title: `Colour of ${label.text}`, options });
  if (colour !== null) edit('Change colour', (contents) => recolour(contents, label, Number(colour)));
}

function remove({ label, count }: Entry): void {
  const done = edit(`Delete label “${label.text}”`, (contents) => removeLabel(contents, label));
  if (done && count > 0) notify(`Deleted “${label.text}” and its ${count} segments. Undo brings them back.`, 'news');
}

export function LabelsPanel(): ReactNode {
  const [contents, track, activeLabel] = useWorkspace(
    useShallow((state) => [state.contents, activeTrack(state), state.label] as const),
  );
  const entries = useMemo(() => {
    if (!track) return [];
    const byText = new Map(
      inLaneOrder(vocabularyOf(contents, track.id)).map((label) => [label.text, { label, count: 0, time: 0 }]),
    );
    for (const segment of timelineOf(contents, track.id).segments) {
      const entry = byText.get(segment.label);
      if (!entry) continue;
      entry.count++;
      entry.time += lengthOf(segment);
    }
    return [...byText.values()];
  }, [contents, track]);
  if (!track) return <div className="empty">Each track has its own labels. Add a track first.</div>;

  const picked = entries.filter(({ label }) => label.text === activeLabel);
  const add = (form: FormData): void => {
    const text = String(form.get('text')).trim();
    if (text && edit('Add label', (now) => addLabels(now, track, [text]))) activateLane(track.id, text);
  };
  return (
    <>
      <form className="panel-bar" action={add}>
        <input
          className="spring"
          type="text"
          name="text"
          dir="auto"
          aria-label="New label"
          placeholder={`Add a label to ${track.name}`}
        />
        <ActionButton action={TRACK_ACTIONS.closeVocabulary} text="Closed" />
        <ActionButton action={TRACK_ACTIONS.renameLabel} icon={Pencil} />
        <IconButton
          icon={Palette}
          name="Change the colour…"
          disabled={!picked[0]}
          onClick={() => chooseColour(picked[0].label)}
        />
        <IconButton
          icon={Trash2}
          name="Delete the label and its segments"
          disabled={!picked[0]}
          onClick={() => remove(picked[0])}
        />
      </form>
      <VirtualTable
        name={`Labels of ${track.name}`}
        rows={entries}
        columns={COLUMNS}
        idOf={idOf}
        picked={picked}
        onPick={(rows) => activateLane(track.id, rows.at(-1)?.label.text ?? '')}
        empty="No labels yet. Type one above: the first nine get the keys 1 to 9."
      />
    </>
  );
}
