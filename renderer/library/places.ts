import { useWorkspace } from '../editing/workspace.ts';
import { now, seek } from '../player/transport.ts';
import { usePreferences, type Place } from '../shell/preferences.ts';
import { restoreView, useView } from '../timeline/view.ts';
import { useLibrary } from './library-state.ts';

/** Every recording visited since the app started. The last of each project is also kept in the preferences. */
const visited = new Map<string, Place>();

export function rememberPlace(): void {
  const [{ project }, { recording, trackId }] = [useLibrary.getState(), useWorkspace.getState()];
  if (!project || !recording) return;
  const { begin, scale } = useView.getState();
  const place = { recordingId: recording.id, trackId, time: now(), begin, scale };
  visited.set(JSON.stringify([project.path, recording.id]), place);
  usePreferences.setState(({ places }) => ({ places: { ...places, [project.path]: place } }));
}

/** Puts the playhead, the view and the active track where they were when the open recording was left. */
export function returnToPlace(): void {
  const [path, id] = [useLibrary.getState().project?.path ?? '', useWorkspace.getState().recording?.id];
  const place: Place | undefined = visited.get(JSON.stringify([path, id])) ?? usePreferences.getState().places[path];
  const isHere = place !== undefined && place.recordingId === id;
  seek(isHere ? place.time : 0);
  if (!isHere) return;
  restoreView(place);
  useWorkspace.setState({ trackId: place.trackId });
}
