import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import { timelineOf, trackOf } from '#app/annotation/contents.ts';
import { mainTrack } from '#app/annotation/main-track.ts';
import type { Track } from '#app/annotation/track.ts';
import { heatMap, type Measure } from '#app/review/heat-map.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { HeatTable, type Cell } from './HeatTable.tsx';
import { PairBar } from './PairBar.tsx';
import './people.css';

const MEASURES: Record<Measure, string> = {
  seconds: 'Seconds',
  rows: 'Row shares',
  columns: 'Column shares',
  product: 'Fused: product',
  mean: 'Fused: mean',
  max: 'Fused: maximum',
};
/** With more labels than this a track is a transcript, whose matrix would take long to work out and say nothing. */
const MOST_LABELS = 2000;

/** The association matrix: how long each voice is heard while each face or outfit is seen. */
export function LinksPanel(): ReactNode {
  const contents = useWorkspace((workspace) => workspace.contents);
  const [chosen, setChosen] = useState<(number | null)[]>([null, null]);
  const [measure, setMeasure] = useState<Measure>('seconds');
  const [cell, setCell] = useState<Cell | null>(null);
  const tracks = contents.tracks.filter(
    ({ id, curve, role }) =>
      !curve &&
      role !== 'shots' &&
      (role !== 'other' || new Set(timelineOf(contents, id).segments.map(({ label }) => label)).size <= MOST_LABELS),
  );
  const heard = trackOf(contents, chosen[0]) ?? mainTrack(tracks, 'voices') ?? tracks[0];
  const seen =
    trackOf(contents, chosen[1]) ??
    mainTrack(tracks, 'faces') ??
    tracks.find((track) => track !== heard && track.role !== 'people');
  const settled = useDeferredValue(contents);
  const [rows, columns] = [heard, seen].map((track) => timelineOf(settled, track?.id ?? -1));
  const map = useMemo(() => heatMap(rows, columns, measure), [rows, columns, measure]);
  if (!heard || !seen)
    return (
      <div className="empty">
        This shows which voice goes with which face. It needs a track of each: analyse, import or label them.
      </div>
    );

  const choice = (side: number, name: string, track: Track): ReactNode => (
    <select
      className="spring"
      aria-label={name}
      value={track.id}
      onChange={({ target }) => setChosen(chosen.with(side, Number(target.value)))}
    >
      {tracks.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
  const picked = cell && map.rows.includes(cell.voice) && map.columns.includes(cell.face) ? cell : null;
  return (
    <>
      <div className="panel-bar">
        {choice(0, 'Rows', heard)}
        <span className="muted">by</span>
        {choice(1, 'Columns', seen)}
        <select aria-label="Measure" value={measure} onChange={({ target }) => setMeasure(target.value as Measure)}>
          {Object.entries(MEASURES).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      </div>
      <HeatTable map={map} heard={heard} seen={seen} isShare={measure !== 'seconds'} picked={picked} onPick={setCell} />
      {picked ? (
        <PairBar key={JSON.stringify(picked)} heard={heard} seen={seen} {...picked} />
      ) : (
        <p className="panel-foot">
          Click a cell to play it. A ring is a link: dashed if guessed, solid if confirmed.
          {map.leftOff > 0 && ` The ${map.leftOff} briefest labels are left off.`}
        </p>
      )}
    </>
  );
}
