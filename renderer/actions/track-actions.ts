import { netEffect } from '#app/annotation/contents.ts';
import {
  copyTrack,
  freeTrackName,
  moveTrack,
  removeTrack,
  renameTrack,
  setClosed,
} from '#app/annotation/track-edits.ts';
import type { Role, Track } from '#app/annotation/track.ts';
import { pick } from '../controls/Picker.tsx';
import { stepLane } from '../editing/navigation.ts';
import { askForTrack } from '../editing/NewTrackDialog.tsx';
import { edit } from '../editing/saving.ts';
import { byThisAnnotator, changeTrack, pickTrack, toggleLayout } from '../editing/tracks.ts';
import { activateLane, activeTrack, useWorkspace } from '../editing/workspace.ts';
import { askToRename } from '../labels/RenameDialog.tsx';
import { notify } from '../shell/notices.ts';
import { defineActions, hasRecording, hasTrack, type Action, type Sections } from './action.ts';

const KINDS: Record<Role, string> = {
  voices: 'Voices',
  faces: 'Faces',
  costumes: 'Costumes',
  people: 'People',
  shots: 'Shots',
  other: 'Something else',
};

function onTrack(run: (track: Track) => unknown): Pick<Action, 'applies' | 'run'> {
  return { applies: hasTrack, run: () => run(activeTrack()!) };
}

/** Changes places with the next visible track. */
function shift(track: Track, direction: 1 | -1): void {
  edit('Reorder tracks', (contents) => {
    const visible = contents.tracks.filter(({ hidden }) => !hidden);
    const other = visible[visible.indexOf(track) + direction];
    return other ? moveTrack(contents, track, contents.tracks.indexOf(other)) : [];
  });
}

function duplicate(track: Track): void {
  const { contents } = useWorkspace.getState();
  const changes = copyTrack(contents, track, { name: freeTrackName(contents, track.name), origin: byThisAnnotator() });
  if (edit('Copy track', () => changes)) activateLane(netEffect(changes, 'tracks').added[0].id, '');
}

export const TRACK_ACTIONS = defineActions({
  newTrack: { name: 'New track…', key: 'T', applies: hasRecording, run: askForTrack },
  previousLane: { name: 'Lane above', key: 'Up', scope: 'timeline', repeats: true, ...onTrack(() => stepLane(-1)) },
  nextLane: { name: 'Lane below', key: 'Down', scope: 'timeline', repeats: true, ...onTrack(() => stepLane(1)) },
  renameLabel: {
    name: 'Rename or merge the label…',
    key: 'Shift+F2',
    applies: () => hasTrack() && useWorkspace.getState().label !== '',
    run: () => askToRename(activeTrack()!, useWorkspace.getState().label),
  },
  renameTrack: {
    name: 'Rename track…',
    ...onTrack(async (track) => {
      const name = await pick({ title: 'Track name', initial: track.name, free: true });
      if (name !== null) edit('Rename track', (contents) => renameTrack(contents, track, name));
    }),
  },
  trackKind: {
    name: 'Kind of track…',
    ...onTrack(async (track) => {
      const options = Object.entries(KINDS).map(([value, text]) => ({ value, text }));
      const role = await pick({ title: `“${track.name}” holds`, initial: track.role, options });
      if (role) changeTrack('Change kind of track', track, { role: role as Role });
    }),
  },
  copyTrack: { name: 'Copy track', ...onTrack(duplicate) },
  trackUp: { name: 'Move track up', key: 'Alt+Up', ...onTrack((track) => shift(track, -1)) },
  trackDown: { name: 'Move track down', key: 'Alt+Down', ...onTrack((track) => shift(track, 1)) },
  lanes: {
    name: 'One lane for each label',
    key: 'P',
    isOn: () => activeTrack()?.layout === 'lanes',
    ...onTrack(toggleLayout),
  },
  lock: {
    name: 'Lock track',
    isOn: () => activeTrack()?.locked ?? false,
    ...onTrack((track) => changeTrack(track.locked ? 'Unlock track' : 'Lock track', track, { locked: !track.locked })),
  },
  closeVocabulary: {
    name: 'Closed vocabulary',
    isOn: () => activeTrack()?.closed ?? false,
    ...onTrack((track) =>
      edit(track.closed ? 'Open vocabulary' : 'Close vocabulary', (contents) =>
        setClosed(contents, track, !track.closed),
      ),
    ),
  },
  hideTrack: {
    name: 'Hide track',
    ...onTrack((track) => {
      changeTrack('Hide track', track, { hidden: true });
      notify(`“${track.name}” is hidden. The Track menu shows it again.`, 'news');
    }),
  },
  showTrack: {
    name: 'Show a hidden track…',
    applies: () => useWorkspace.getState().contents.tracks.some(({ hidden }) => hidden),
    async run() {
      const track = await pickTrack('Show', ({ hidden }) => hidden, 'No track is hidden.');
      if (!track) return;
      changeTrack('Show track', track, { hidden: false });
      activateLane(track.id, '');
    },
  },
  deleteTrack: {
    name: 'Delete track',
    ...onTrack((track) => {
      if (edit('Delete track', (contents) => removeTrack(contents, track)))
        notify(`Deleted “${track.name}”. Undo brings it back.`, 'news');
    }),
  },
});

const actions = TRACK_ACTIONS;
export const TRACK_MENU: Sections = [
  [actions.renameTrack, actions.trackKind, actions.copyTrack, actions.trackUp, actions.trackDown],
  [actions.lanes, actions.lock, actions.closeVocabulary],
  [actions.hideTrack, actions.deleteTrack],
];
