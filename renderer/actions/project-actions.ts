import type { Requests } from '#app/api.ts';
import { request } from '../bridge.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { askToExport } from '../exchange/ExportDialog.tsx';
import { travel } from '../history/travel.ts';
import { askToAnalyse } from '../library/AnalyseDialog.tsx';
import { analysable, isUnderWay, useLibrary } from '../library/library-state.ts';
import { openRecording, showAdded } from '../library/opening.ts';
import { notify } from '../shell/notices.ts';
import { defineActions, hasProject, hasRecording, hasTrack } from './action.ts';

function choose(kind: Parameters<Requests['choosePaths']>[0]): () => Promise<void> {
  return () => request('choosePaths', kind).then(showAdded);
}

function stepRecording(by: number): Promise<void> | undefined {
  const { listed } = useLibrary.getState();
  const place = listed.indexOf(useWorkspace.getState().recording!.id);
  const next: string | undefined = listed[place < 0 ? 0 : place + by];
  return next === undefined ? undefined : openRecording(next);
}

/** A batch goes on from where it stopped. One recording that is finished is meant to be analysed again. */
function analysePicked(): Promise<void> {
  const ids = analysable();
  const again =
    ids.length === 1 &&
    useWorkspace
      .getState()
      .contents.tracks.some(({ role, recordingId }) => role === 'people' && recordingId === ids[0]);
  return request('analyse', ids, { again });
}

const canAnalyse = (): boolean => analysable().length > 0;

export const PROJECT_ACTIONS = defineActions({
  newProject: { name: 'New project…', key: 'Ctrl+N', scope: 'everywhere', run: choose('new project') },
  openProject: { name: 'Open project…', key: 'Ctrl+Shift+O', scope: 'everywhere', run: choose('project') },
  closeProject: { name: 'Close project', applies: hasProject, run: () => request('closeProject') },
  addMedia: { name: 'Add recordings…', key: 'Ctrl+O', scope: 'everywhere', run: choose('media') },
  addFolder: { name: 'Add a folder…', run: choose('folder') },
  sample: { name: 'Try the sample', run: () => request('openSample').then(showAdded) },
  findMedia: {
    name: 'Find moved media…',
    applies: () => useLibrary.getState().project?.recordings.some(({ missing }) => missing) ?? false,
    async run() {
      const found = await request('findMovedMedia');
      if (found !== null)
        notify(
          found > 0 ? `Found ${found} of the missing recordings.` : 'None of the missing media is in that folder.',
          'news',
        );
    },
  },
  removeRecordings: {
    name: 'Remove from the library',
    applies: () => useLibrary.getState().picked.length > 0,
    async run() {
      await request('removeRecordings', useLibrary.getState().picked);
      notify('Removed from the library. Add the file again to get its annotations back.', 'news');
    },
  },
  findRecording: {
    name: 'Find a recording',
    key: 'Ctrl+P',
    scope: 'everywhere',
    applies: hasRecording,
    run: () => document.querySelector<HTMLInputElement>('#find-recording')?.select(),
  },
  nextRecording: { name: 'Next recording', key: 'Ctrl+PageDown', applies: hasRecording, run: () => stepRecording(1) },
  previousRecording: {
    name: 'Previous recording',
    key: 'Ctrl+PageUp',
    applies: hasRecording,
    run: () => stepRecording(-1),
  },
  analyse: { name: 'Analyse', key: 'Ctrl+R', applies: canAnalyse, run: analysePicked },
  analyseWith: {
    name: 'Analyse with options…',
    key: 'Ctrl+Shift+R',
    applies: canAnalyse,
    run: () => askToAnalyse(analysable()),
  },
  cancelAnalysis: {
    name: 'Cancel all analysis',
    applies: () => useLibrary.getState().jobs.values().some(isUnderWay),
    // The last first, so that none starts in the place of one just cancelled.
    run: () =>
      Promise.all(
        [...useLibrary.getState().jobs.values()]
          .filter(isUnderWay)
          .reverse()
          .map(({ id }) => request('cancelJob', id)),
      ),
  },
  modelFolder: {
    name: 'Choose the models folder…',
    async run() {
      const folder = await request('chooseModelFolder');
      if (folder) notify(`Models are now looked for in ${folder}.`, 'news');
    },
  },
  import: {
    name: 'Import annotations…',
    key: 'Ctrl+I',
    scope: 'everywhere',
    run: () => request('chooseImports', useWorkspace.getState().recording?.id).then(showAdded),
  },
  export: { name: 'Export…', key: 'Ctrl+E', scope: 'everywhere', applies: hasTrack, run: askToExport },
  undo: { name: 'Undo', key: 'Ctrl+Z', repeats: true, applies: hasProject, run: () => travel('undo') },
  redo: { name: 'Redo', key: 'Ctrl+Shift+Z', repeats: true, applies: hasProject, run: () => travel('redo') },
});
