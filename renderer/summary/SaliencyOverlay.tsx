import { useCallback, useEffect, useState, type ReactNode } from 'react';
import type { SaliencyMaps } from '#app/analysers/saliency/visual.ts';
import { span, type Micros } from '#app/annotation/time.ts';
import { request } from '../bridge.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { FrameOverlay, type GreyMap } from '../player/FrameOverlay.tsx';
import { usePlayhead } from '../player/player-state.ts';
import { useSummary } from './summary-state.ts';

/** Maps are fetched this many microseconds at a time, so many stretches ahead, and so many are kept. */
const [STRETCH, AHEAD, KEPT] = [500_000, 3, 60];

export function SaliencyOverlay(): ReactNode {
  const showsMap = useSummary((state) => state.showsMap);
  const id = useWorkspace(({ recording }) => (recording?.media?.picture && !recording.missing ? recording.id : null));
  return showsMap && id !== null && <Maps key={id} recordingId={id} />;
}

function Maps({ recordingId }: { recordingId: string }): ReactNode {
  const [stretches, setStretches] = useState<ReadonlyMap<number, SaliencyMaps>>(new Map());
  useEffect(() => fetchNearPlayhead(recordingId, setStretches), [recordingId]);
  const mapAt = useCallback(
    (shown: Micros): GreyMap | null => {
      const stretch = stretches.get(Math.floor(shown / STRETCH));
      const data = stretch?.maps[stretch.times.indexOf(shown)];
      return data ? { width: stretch.width, height: stretch.height, data } : null;
    },
    [stretches],
  );
  return <FrameOverlay look="heat" name="Saliency map" mapAt={mapAt} />;
}

/** One request at a time, always for the nearest stretch that is missing, so that scrubbing leaves no backlog. */
function fetchNearPlayhead(
  recordingId: string,
  take: (stretches: ReadonlyMap<number, SaliencyMaps>) => void,
): () => void {
  const held = new Map<number, SaliencyMaps>();
  let [isBusy, isOver] = [false, false];
  async function fetchNext(): Promise<void> {
    const { shown } = usePlayhead.getState();
    if (isBusy || isOver || shown === null) return;
    const near = Array.from({ length: AHEAD + 1 }, (_, ahead) => Math.floor(shown / STRETCH) + ahead);
    const wanted = near.find((each) => !held.has(each));
    if (wanted === undefined) return;
    // After a failure it stays busy, so that the failure is told once.
    isBusy = true;
    held.set(wanted, await request('saliencyMaps', recordingId, span(wanted * STRETCH, (wanted + 1) * STRETCH)));
    isBusy = false;
    if (held.size > KEPT) held.delete(held.keys().next().value!);
    take(new Map(held));
    void fetchNext();
  }
  void fetchNext();
  const stop = usePlayhead.subscribe(({ shown }, before) => shown !== before.shown && void fetchNext());
  return () => {
    isOver = true;
    stop();
  };
}
