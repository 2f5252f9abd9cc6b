import { useState, type ReactNode } from 'react';
import type { Track } from '#app/annotation/track.ts';
import type { ExportFormat, Selection } from '#app/api.ts';
import { request } from '../bridge.ts';
import { Choices, Dialog, DialogButtons, showDialog } from '../controls/Dialog.tsx';
import { activeTrack, useWorkspace } from '../editing/workspace.ts';
import { useLibrary } from '../library/library-state.ts';
import { report } from './Report.tsx';

type Scope = 'track' | 'recording' | 'project' | 'links';

/** Someone who exports one recording after another chooses once. */
let last: { readonly scope: Scope; readonly formatId: string } | undefined;

export async function askToExport(): Promise<void> {
  const formats = await request('exportFormats');
  showDialog((close) => <ExportDialog formats={formats} track={activeTrack()!} close={close} />);
}

function suits({ id, holdsRecordings, holdsTracks }: ExportFormat, scope: Scope, recordings: number): boolean {
  if (scope === 'links') return id === 'csv' || id === 'tsv';
  if (scope === 'project') return holdsRecordings || (recordings === 1 && holdsTracks);
  return scope === 'track' || holdsTracks;
}

interface Props {
  readonly formats: readonly ExportFormat[];
  readonly track: Track;
  readonly close: () => void;
}

function ExportDialog({ formats, track, close }: Props): ReactNode {
  const recordings = useLibrary(({ project }) => project?.recordings.length ?? 0);
  const hasLinks = useWorkspace(({ contents }) => contents.links.length > 0);
  const [scope, setScope] = useState(last && (last.scope !== 'links' || hasLinks) ? last.scope : 'track');
  const [wanted, setWanted] = useState(last?.formatId ?? (track.role === 'voices' ? 'rttm' : 'csv'));
  const suitable = formats.filter((each) => suits(each, scope, recordings));
  const format = suitable.find(({ id }) => id === wanted) ?? suitable[0];

  const { recordingId: recording, name } = track;
  const selections: Record<Scope, Selection> = {
    track: { recording, track: name },
    recording: { recording },
    project: format.holdsTracks ? {} : { track: name },
    links: { recording, track: 'links' },
  };
  async function write(form: FormData): Promise<void> {
    last = { scope, formatId: format.id };
    const done = await request('exportSelection', {
      ...selections[scope],
      format: format.id,
      checked: form.has('checked'),
    });
    if (done) report('What the export resolved', `Exported to ${done.path}.`, done.notes);
  }

  const hints: Record<Scope, string> = {
    track: '',
    recording: 'Formats that hold one track are offered for a track.',
    project: format.holdsTracks ? '' : `${format.name} holds one track, so it gets “${name}” from each recording.`,
    links: '',
  };
  return (
    <Dialog title="Export" className="exchange" onClose={close} onSubmit={write}>
      <Choices
        legend="What"
        name="scope"
        initial={scope}
        onChange={(value) => setScope(value as Scope)}
        options={[
          { value: 'track', text: 'This track', detail: name },
          { value: 'recording', text: 'This recording', detail: recording },
          { value: 'project', text: 'The project', detail: `${recordings} recording${recordings === 1 ? '' : 's'}` },
          ...(hasLinks ? [{ value: 'links', text: 'Links', detail: 'which voice goes with which face' }] : []),
        ]}
      />
      <label className="field">
        <span>Format</span>
        <select value={format.id} onChange={({ target }) => setWanted(target.value)}>
          {formats.map((each) => (
            <option key={each.id} value={each.id} disabled={!suitable.includes(each)}>
              {each.name} ({each.extension ? `.${each.extension}` : 'a folder'})
            </option>
          ))}
        </select>
      </label>
      <label className="choice">
        <input type="checkbox" name="checked" />
        <span>
          Only what is checked <span className="muted">with a UEM of that time</span>
        </span>
      </label>
      {hints[scope] && <p className="muted">{hints[scope]}</p>}
      <DialogButtons verb="Export…" onCancel={close} />
    </Dialog>
  );
}
