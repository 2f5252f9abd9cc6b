import { netEffect, trackOf } from '#app/annotation/contents.ts';
import { copyTrack, freeTrackName } from '#app/annotation/track-edits.ts';
import { isFinal, type Track } from '#app/annotation/track.ts';
import { pick } from '../controls/Picker.tsx';
import { edit } from '../editing/saving.ts';
import { byThisAnnotator } from '../editing/tracks.ts';
import { activateLane, useWorkspace } from '../editing/workspace.ts';
import { notify } from '../shell/notices.ts';
import { usePreferences } from '../shell/preferences.ts';

/** Null if the user gives up. */
export async function askAnnotator(): Promise<string | null> {
  const typed = await pick({
    title: 'Your name',
    hint: 'The tracks that you make carry it, so that annotators can be told apart.',
    initial: usePreferences.getState().annotator,
    free: true,
    flawIn: (text) => (text.trim() === '' ? 'Type a name.' : null),
  });
  if (typed !== null) usePreferences.setState({ annotator: typed.trim() });
  return typed?.trim() ?? null;
}

function annotatorOf({ origin }: Track): string | null {
  return origin.by === 'annotator' ? origin.annotator : null;
}

/** Goes to this annotator's copy of a track, such as "voices-Ana", and makes it if need be. */
export async function openOwnCopy({ id }: Track): Promise<void> {
  const annotator = usePreferences.getState().annotator || (await askAnnotator());
  const { contents } = useWorkspace.getState();
  const track = trackOf(contents, id);
  if (!annotator || !track) return;
  const suffix = `-${annotatorOf(track)}`;
  const name = `${track.name.endsWith(suffix) ? track.name.slice(0, -suffix.length) : track.name}-${annotator}`;
  const own = contents.tracks.find((each) => each.name === name && annotatorOf(each) === annotator && !isFinal(each));
  if (own) {
    if (!own.hidden) activateLane(own.id, '');
    return notify(`Your copy is “${name}”${own.hidden ? ', which the Track menu shows again' : ''}.`, 'news');
  }
  const changes = copyTrack(contents, track, { name: freeTrackName(contents, name), origin: byThisAnnotator() });
  if (edit(`Copy track for ${annotator}`, () => changes)) activateLane(netEffect(changes, 'tracks').added[0].id, '');
}
