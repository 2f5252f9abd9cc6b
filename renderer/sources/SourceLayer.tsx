import { useCallback, useMemo, type ReactNode } from 'react';
import { cutFrameAt } from '#app/analysers/sources/cut-group.ts';
import { groupAt } from '#app/analysers/sources/markings.ts';
import { keptBy, markingsOf } from '#app/analysers/sources/sources-track.ts';
import { holds, type Micros } from '#app/annotation/time.ts';
import type { Track } from '#app/annotation/track.ts';
import type { Listening } from '#app/api.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { FrameOverlay, type GreyMap } from '../player/FrameOverlay.tsx';
import { usePlayer } from '../player/player-state.ts';
import { Markers } from './Markers.tsx';
import { outlined } from './outline.ts';
import { Paint } from './Paint.tsx';
import { sourcesTrack, useSources } from './sources-state.ts';
import './sources.css';
import { useCuts } from './use-cuts.ts';

const EMPTY: GreyMap = { width: 1, height: 1, data: new Uint8Array(1) };

/** All that lies on the picture while a track of sound sources is active. */
export function SourceLayer(): ReactNode {
  const [track, listening] = [useWorkspace(sourcesTrack), usePlayer((player) => player.listening)];
  if (!track || listening?.recordingId !== track.recordingId) return null;
  return <Layer key={track.id} track={track} listening={listening} />;
}

function Layer({ track, listening }: { track: Track; listening: Listening }): ReactNode {
  const contents = useWorkspace((workspace) => workspace.contents);
  const [view, painting] = [useSources((state) => state.view), useSources((state) => state.painting)];
  const markings = useMemo(() => markingsOf(contents, track), [contents, track]);
  const { searched, strokes } = useMemo(() => keptBy(track), [track]);
  const { of, isBehind } = useCuts(listening, markings);
  const mapAt = useCallback(
    (shown: Micros): GreyMap | null => {
      const cut = of(groupAt(shown));
      const frame = cut && cutFrameAt(cut, shown);
      if (frame) return view === 'mask' ? outlined({ ...cut, data: frame.mask }) : { ...cut, data: frame.coherence };
      return cut !== undefined && searched.some((each) => holds(each, shown)) ? EMPTY : null;
    },
    [of, view, searched],
  );
  return (
    <div className="source-layer" aria-busy={isBehind}>
      {view === 'mask' && <FrameOverlay look="mask" name="Mask of the sound source" mapAt={mapAt} />}
      {view === 'coherence' && <FrameOverlay look="heat" name="Coherence with the sound" mapAt={mapAt} />}
      {view !== 'picture' && <Paint strokes={strokes} />}
      {!painting && <Markers contents={contents} track={track} />}
      {isBehind && <span className="cutting">Cutting…</span>}
    </div>
  );
}
