import { FilePlus, FolderPlus } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { matcher } from '#app/annotation/search.ts';
import { MICROS_PER_SECOND } from '#app/annotation/time.ts';
import { formatTime } from '#app/annotation/timecode.ts';
import type { Job, LibraryEntry } from '#app/api.ts';
import { PROJECT_ACTIONS as actions } from '../actions/project-actions.ts';
import { ActionButton } from '../controls/buttons.tsx';
import { leaveField } from '../controls/leave-field.ts';
import type { Column } from '../controls/columns.ts';
import { showActionMenu } from '../controls/PopupMenu.tsx';
import { VirtualTable } from '../controls/VirtualTable.tsx';
import { useLibrary } from './library-state.ts';
import { openRecording } from './opening.ts';
import { RecordingName } from './RecordingName.tsx';

function stateOf({ missing, media, analysed }: LibraryEntry, job: Job | undefined): string {
  if (missing) return 'Missing';
  if (job?.state === 'running') return `${Math.floor(100 * job.share)}%`;
  if (job?.state === 'waiting') return 'Queued';
  if (job?.state === 'failed') return 'Failed';
  return !media ? 'No media' : analysed ? 'Analysed' : 'New';
}

function State({ entry }: { entry: LibraryEntry }): ReactNode {
  const job = useLibrary(({ jobs }) => jobs.get(entry.id));
  const state = stateOf(entry, job);
  return (
    <span
      className={state === 'Missing' || state === 'Failed' ? 'problem' : job?.state === 'running' ? '' : 'muted'}
      title={job?.messages.join('\n')}
    >
      {state}
    </span>
  );
}

const checkedShare = ({ segments, checkedSegments }: LibraryEntry): number =>
  segments > 0 ? checkedSegments / segments : -1;

const COLUMNS: Column<LibraryEntry>[] = [
  {
    id: 'name',
    header: 'Name',
    width: 'minmax(50px, 1fr)',
    sortBy: ({ id }) => id,
    cell: ({ id, media }) => <RecordingName name={id} path={media?.path} />,
  },
  {
    id: 'length',
    header: 'Length',
    width: '58px',
    numeric: true,
    sortBy: ({ media }) => media?.duration ?? 0,
    cell: ({ media }) => media && formatTime(media.duration + MICROS_PER_SECOND / 2, 0),
  },
  {
    id: 'state',
    header: 'State',
    width: '66px',
    sortBy: (entry) => stateOf(entry, useLibrary.getState().jobs.get(entry.id)),
    cell: (entry) => <State entry={entry} />,
  },
  {
    id: 'checked',
    header: 'Checked',
    width: '62px',
    numeric: true,
    sortBy: checkedShare,
    cell: (entry) => entry.segments > 0 && `${Math.floor(100 * checkedShare(entry))}%`,
  },
];

const MENU = [
  [actions.analyse, actions.analyseWith],
  [actions.findMedia, actions.removeRecordings],
];
const idOf = ({ id }: LibraryEntry): string => id;

function pick(entries: readonly LibraryEntry[], how: string): void {
  useLibrary.setState({ picked: entries.map(idOf) });
  if (how !== 'add') void openRecording(entries[0].id);
  if (how === 'click') document.getElementById('timeline')?.focus();
}

function list(entries: readonly LibraryEntry[]): void {
  useLibrary.setState({ listed: entries.map(idOf) });
}

function hasName(filter: string): (id: string) => boolean {
  return matcher({ text: filter.trim(), matchCase: false, wholeLabel: false });
}

/** What is out of sight is no longer picked, so that it is not analysed or removed unseen. */
function setFilter(filter: string): void {
  useLibrary.setState(({ picked }) => ({
    filter,
    picked: picked.length > 1 ? picked.filter(hasName(filter)) : picked,
  }));
}

function leaveFilter(event: React.KeyboardEvent): void {
  const { key } = event;
  const [first] = useLibrary.getState().listed;
  if (key === 'Escape') setFilter('');
  if (key === 'Enter' && first !== undefined) {
    useLibrary.setState({ picked: [first] });
    void openRecording(first);
  }
  if (key === 'Enter') document.getElementById('timeline')?.focus();
  leaveField(event);
}

export function Library(): ReactNode {
  const recordings = useLibrary(({ project }) => project?.recordings);
  const pickedIds = useLibrary(({ picked }) => picked);
  const picked = useMemo(() => {
    const byId = new Map(recordings?.map((entry) => [entry.id, entry]));
    return pickedIds.flatMap((id) => byId.get(id) ?? []);
  }, [recordings, pickedIds]);
  const filter = useLibrary((state) => state.filter);
  const rows = useMemo(() => {
    const matches = hasName(filter);
    return recordings?.filter(({ id }) => matches(id));
  }, [recordings, filter]);
  if (!rows) return null;
  return (
    <section className="panel" aria-label="Library" data-panel>
      <div className="panel-bar">
        <h2>Library</h2>
        <input
          id="find-recording"
          className="spring"
          type="text"
          dir="auto"
          aria-label="Filter recordings by name"
          placeholder="Filter by name"
          value={filter}
          onKeyDown={leaveFilter}
          onChange={({ target }) => setFilter(target.value)}
        />
        <ActionButton action={actions.addMedia} icon={FilePlus} />
        <ActionButton action={actions.addFolder} icon={FolderPlus} />
      </div>
      <VirtualTable
        name="Recordings"
        rows={rows}
        columns={COLUMNS}
        idOf={idOf}
        picked={picked}
        onPick={pick}
        onContextMenu={(event) => showActionMenu(event, MENU)}
        onOrder={list}
        empty={filter ? 'No recording has such a name.' : 'No recordings yet.'}
      />
    </section>
  );
}
