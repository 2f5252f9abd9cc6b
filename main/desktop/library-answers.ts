import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dialog, type BrowserWindow, type OpenDialogOptions } from 'electron';
import { Failure } from '#app/failure.ts';
import { MEDIA_EXTENSIONS } from '../exchange/media-files.ts';
import type { Desk } from './desk.ts';
import type { Answers } from './gateway.ts';
import { NOTHING_ADDED, PROJECT_EXTENSION, projectsFolder, type Library } from './library.ts';
import { readSettings, writeSettings } from './settings.ts';

const PROJECTS = [{ name: 'Castline projects', extensions: [PROJECT_EXTENSION.slice(1)] }];
const CHOICES: Record<'media' | 'folder' | 'project', OpenDialogOptions> = {
  media: {
    title: 'Add recordings',
    properties: ['openFile', 'multiSelections'],
    filters: [
      { name: 'Sound and video', extensions: [...MEDIA_EXTENSIONS] },
      { name: 'All files', extensions: ['*'] },
    ],
  },
  folder: { title: 'Add a folder', properties: ['openDirectory', 'multiSelections'] },
  project: { title: 'Open a project', properties: ['openFile'], filters: PROJECTS },
};

type Asked =
  | 'project'
  | 'recentProjects'
  | 'openPaths'
  | 'choosePaths'
  | 'openSample'
  | 'closeProject'
  | 'findMovedMedia'
  | 'removeRecordings'
  | 'analyse'
  | 'jobs'
  | 'cancelJob'
  | 'chooseModelFolder';

export function libraryAnswers(window: BrowserWindow, desk: Desk, library: Library): Pick<Answers, Asked> {
  const chooseFolder = async (title: string): Promise<string | undefined> =>
    (await dialog.showOpenDialog(window, { title, properties: ['openDirectory'] })).filePaths[0];

  async function createProject(): Promise<void> {
    const defaultPath = join(
      desk.isOpen ? dirname(desk.project.path) : projectsFolder(),
      `Untitled${PROJECT_EXTENSION}`,
    );
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      title: 'New project',
      defaultPath,
      filters: PROJECTS,
    });
    if (canceled) return;
    const path = filePath.toLowerCase().endsWith(PROJECT_EXTENSION) ? filePath : filePath + PROJECT_EXTENSION;
    if (existsSync(path))
      throw new Failure(`${path} exists, and a project is never overwritten. Open it, or choose another name.`);
    desk.open(path, true);
  }

  return {
    project: () => desk.state(),
    recentProjects: () => readSettings().recent.filter((path) => existsSync(path)),
    openPaths: (paths, shownRecordingId) => library.open(paths, shownRecordingId),
    openSample: () => library.openSample(),
    closeProject: () => desk.close(),
    async choosePaths(kind) {
      if (kind !== 'new project') return library.open((await dialog.showOpenDialog(window, CHOICES[kind])).filePaths);
      await createProject();
      return NOTHING_ADDED;
    },
    async findMovedMedia() {
      const folder = await chooseFolder('Where are the media now?');
      return folder === undefined ? null : library.findMoved(folder);
    },
    removeRecordings(recordingIds) {
      for (const job of desk.jobs()) if (recordingIds.includes(job.recordingId)) desk.queue.cancel(job.id);
      desk.project.removeRecordings(recordingIds);
      desk.changed([]);
    },

    analyse: (recordingIds, options) => recordingIds.forEach((id) => desk.queue.add(id, options)),
    jobs: () => desk.jobs(),
    cancelJob: (id) => desk.queue.cancel(id),
    async chooseModelFolder() {
      const modelFolder = await chooseFolder('The folder that holds the models');
      if (modelFolder === undefined) return null;
      writeSettings({ modelFolder });
      return (process.env.CASTLINE_MODELS = modelFolder);
    },
  };
}
