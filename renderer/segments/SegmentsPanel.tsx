import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { timelineOf } from '#app/annotation/contents.ts';
import { matcher } from '#app/annotation/search.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { MOST_HITS, type Hit } from '#app/api.ts';
import { SEGMENT_MENU } from '../actions/segment-actions.ts';
import { parsed, request } from '../bridge.ts';
import { showActionMenu } from '../controls/PopupMenu.tsx';
import { VirtualTable } from '../controls/VirtualTable.tsx';
import { audition } from '../editing/navigation.ts';
import { useSaving } from '../editing/saving.ts';
import { select, useWorkspace } from '../editing/workspace.ts';
import { openRecording } from '../library/opening.ts';
import { goTo } from '../player/going.ts';
import { FindBar } from './FindBar.tsx';
import { lister } from './listing.ts';
import { useFilter } from './search-state.ts';
import { PROJECT_COLUMNS, RECORDING_COLUMNS, TRACK_COLUMNS } from './segment-columns.tsx';
import { useTrailingWorkspace } from './use-trailing-workspace.ts';

const HOUR = 3600e6;
/** Typing pauses this long before the whole project is searched. */
const LAG_MS = 150;

const idOf = ({ id }: Segment): number => id;

export function SegmentsPanel(): ReactNode {
  const isWide = useFilter(({ scope }) => scope === 'project');
  const hasHours = useWorkspace(({ recording }) => (recording?.media?.duration ?? HOUR) >= HOUR);
  return (
    <div className="panel-body" style={{ '--time-column': hasHours ? '88px' : '74px' } as React.CSSProperties}>
      <FindBar />
      {isWide ? <ProjectHits /> : <RecordingSegments />}
    </div>
  );
}

/** The rows may lag the timeline by an edit, so each is looked up afresh. */
function current(rows: readonly Segment[]): Segment[] {
  const { contents } = useWorkspace.getState();
  return rows.flatMap((row) => timelineOf(contents, row.trackId).find(row) ?? []);
}

function pick(rows: readonly Segment[], how: string): void {
  const segments = current(rows);
  if (how === 'click' && segments[0]) return audition(segments[0]);
  select(segments);
  if (how === 'key' && segments[0]) goTo(segments[0].begin);
}

function RecordingSegments(): ReactNode {
  const filter = useFilter();
  const { contents, trackId, selection } = useTrailingWorkspace();
  const onlyTrack = filter.scope === 'track' ? trackId : null;
  const list = useMemo(() => {
    const matches = matcher(filter);
    return lister(
      ({ label, note, checked }) =>
        !(filter.onlyUnchecked && checked) && (filter.text === '' || matches(label) || matches(note)),
    );
  }, [filter]);
  const isFiltered = filter.text !== '' || filter.onlyUnchecked;
  const { rows, total } = useMemo(() => {
    const timelines = contents.tracks
      .filter(({ id, hidden }) => (onlyTrack === null ? !hidden : id === onlyTrack))
      .map(({ id }) => timelineOf(contents, id));
    return {
      rows: timelines.length === 1 && !isFiltered ? timelines[0].segments : list(timelines),
      total: timelines.reduce((sum, { segments }) => sum + segments.length, 0),
    };
  }, [contents, onlyTrack, list, isFiltered]);
  return (
    <>
      <VirtualTable
        name="Segments"
        rows={rows}
        columns={filter.scope === 'track' ? TRACK_COLUMNS : RECORDING_COLUMNS}
        idOf={idOf}
        picked={selection}
        onPick={pick}
        onContextMenu={(event) => showActionMenu(event, SEGMENT_MENU)}
        empty={
          total > 0
            ? 'Nothing here matches. Try “All tracks” or “Project”.'
            : 'No segments yet. Drag in a lane to make one.'
        }
      />
      {isFiltered && (
        <p className="panel-foot">
          {rows.length.toLocaleString()} of {total.toLocaleString()} segments
        </p>
      )}
    </>
  );
}

function ProjectHits(): ReactNode {
  const [filter, revision] = [useFilter(), useSaving((saving) => saving.revision)];
  const selected = useWorkspace(({ selection }) => selection.at(-1)?.id);
  const [hits, setHits] = useState<readonly Hit[]>([]);
  useEffect(() => {
    const timer = setTimeout(
      async () => setHits(filter.text === '' ? [] : parsed(await request('findInProject', filter))),
      LAG_MS,
    );
    return () => clearTimeout(timer);
  }, [filter, revision]);
  const rows = useMemo(() => hits.filter(({ checked }) => !(filter.onlyUnchecked && checked)), [hits, filter]);

  const visit = async (hit: Hit | undefined): Promise<void> => {
    if (!hit) return;
    await openRecording(hit.recordingId);
    pick([hit], 'key');
  };
  return (
    <>
      <VirtualTable
        name="Matches in the project"
        rows={rows}
        columns={PROJECT_COLUMNS}
        idOf={idOf}
        picked={rows.filter(({ id }) => id === selected)}
        onPick={(picked) => void visit(picked.at(-1))}
        empty={filter.text === '' ? 'Type above to search every recording.' : 'Nothing in the project matches.'}
      />
      {rows.length > 0 && (
        <p className="panel-foot">
          {hits.length < MOST_HITS ? '' : 'The first '}
          {rows.length.toLocaleString()} in the project
        </p>
      )}
    </>
  );
}
