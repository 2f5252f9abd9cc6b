import {
  isSourcesTrack,
  keptBy,
  markingsOf,
  newSourcesTrack,
  takeFound,
} from '#app/analysers/sources/sources-track.ts';
import { applyChanges, timelineOf } from '#app/annotation/contents.ts';
import { added } from '#app/annotation/edit.ts';
import { lengthOf, span, support, type Span } from '#app/annotation/time.ts';
import { refuseIfLocked } from '#app/annotation/track-edits.ts';
import type { Track } from '#app/annotation/track.ts';
import { listen, request } from '../bridge.ts';
import { edit } from '../editing/saving.ts';
import { markedSpan, useWorkspace } from '../editing/workspace.ts';
import { goTo } from '../player/going.ts';
import { usePlayer, usePlayhead } from '../player/player-state.ts';
import { notify } from '../shell/notices.ts';
import { useView } from '../timeline/view.ts';
import { sourcesTrack, useSources } from './sources-state.ts';

/** The marked span, or else all that is selected. */
function chosenSpan(): Span | undefined {
  const chosen = markedSpan() ?? support(useWorkspace.getState().selection, Infinity)[0];
  return chosen && lengthOf(chosen) > 0 ? chosen : undefined;
}

/** Shows progress meanwhile. */
async function labouring<Result>(activity: string, work: () => Promise<Result>): Promise<Result> {
  useSources.setState({ labour: { activity, share: 0 } });
  const stop = listen('sourceProgress', ({ share }) => useSources.setState({ labour: { activity, share } }));
  try {
    return await work();
  } finally {
    stop();
    useSources.setState({ labour: null });
  }
}

export function cancelLabour(): Promise<void> {
  return request('cancelSources');
}

function trackToFill(): Track | undefined {
  return (
    sourcesTrack() ??
    useWorkspace.getState().contents.tracks.find((track) => isSourcesTrack(track) && !track.hidden && !track.locked)
  );
}

/** In the chosen span, or with none in the whole recording. */
export async function findSoundSource(): Promise<void> {
  const listening = usePlayer.getState().listening!;
  const searched = chosenSpan() ?? span(0, useView.getState().length);
  if (sourcesTrack()) refuseIfLocked(sourcesTrack()!);
  // Only the open recording can be edited.
  let hasLeft = false;
  const stop = useWorkspace.subscribe(({ recording }) => {
    if (recording?.id === listening.recordingId || hasLeft) return;
    hasLeft = true;
    void cancelLabour();
    notify(`The search for sound sources stopped, because you left ${listening.recordingId}.`);
  });
  const found = await labouring('Finding the sound source', () => request('findSources', listening, searched)).finally(
    stop,
  );
  if (!found || hasLeft) return;
  const existing = trackToFill();
  const track = existing ?? newSourcesTrack(useWorkspace.getState().contents, listening.recordingId);
  const made = edit('Find the sound source', (contents) => {
    const before = existing ? [] : [added('tracks', track)];
    return [...before, ...takeFound(applyChanges(contents, before), track, searched, found)];
  });
  if (!made) return;
  useWorkspace.setState({ trackId: track.id, label: made[0]?.label ?? '', selection: [] });
  useSources.setState({ view: 'mask' });
  const count = new Set(found.map(({ label }) => label)).size;
  if (count === 0) return notify('Nothing here is seen to make a sound. If something does, paint it as object.');
  notify(count === 1 ? 'Found one sound source.' : `Found ${count} sound sources. Click one to keep it alone.`, 'news');
  const { time } = usePlayhead.getState();
  const isShown = found.some(({ begin, end }) => begin <= time && time < end);
  if (!isShown && !usePlayer.getState().playing) goTo((found[0].begin + found[0].end) / 2);
}

/** Of the chosen span, or with none of all that has been searched or marked. */
export async function exportSources(kind: 'cutOut' | 'mask'): Promise<void> {
  const [track, { contents }] = [sourcesTrack()!, useWorkspace.getState()];
  const markings = markingsOf(contents, track);
  const everything = [...keptBy(track).searched, ...timelineOf(contents, track.id).segments, ...markings.strokes];
  const { begin, end } = chosenSpan() ?? support(everything, Infinity)[0] ?? span(0, Infinity);
  const exported = span(begin, Math.min(end, useView.getState().length));
  const path = await labouring('Exporting', () =>
    request('exportSources', usePlayer.getState().listening!, kind, exported, markings),
  );
  if (path) notify(`Exported to ${path}.`, 'news');
}
