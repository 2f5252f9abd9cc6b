import type { Contents } from '#app/annotation/contents.ts';
import { changed } from '#app/annotation/edit.ts';
import { freeTrackName, newTrack } from '#app/annotation/track-edits.ts';
import type { Origin, Role, Track } from '#app/annotation/track.ts';
import { pick } from '../controls/Picker.tsx';
import { notify } from '../shell/notices.ts';
import { usePreferences } from '../shell/preferences.ts';
import { edit } from './saving.ts';
import { useWorkspace } from './workspace.ts';

export function byThisAnnotator(): Origin {
  return { by: 'annotator', annotator: usePreferences.getState().annotator };
}

/** A new track for the open recording, named for its role unless it is given a name. */
export function planTrack(contents: Contents, role: Role, given: Partial<Pick<Track, 'name' | 'layout'>> = {}): Track {
  const recordingId = useWorkspace.getState().recording!.id;
  return newTrack(contents, {
    recordingId,
    role,
    name: freeTrackName(contents, role),
    layout: 'lanes',
    origin: byThisAnnotator(),
    ...given,
  });
}

export function changeTrack(name: string, track: Track, fields: Partial<Track>): void {
  edit(name, () => [changed('tracks', track, fields)]);
}

export function toggleLayout(track: Track): void {
  if (track.layout === 'lanes') changeTrack('Pack track', track, { layout: 'packed' });
  else changeTrack('Unpack track', track, { layout: 'lanes' });
}

export async function pickTrack(
  title: string,
  isFit: (track: Track) => boolean,
  ifNone: string,
): Promise<Track | undefined> {
  const fit = (): Track[] => useWorkspace.getState().contents.tracks.filter(isFit);
  if (fit().length === 0) return void notify(ifNone);
  const name = await pick({ title, options: fit().map((track) => ({ value: track.name, text: track.name })) });
  return fit().find((track) => track.name === name);
}
