import { dirname, join, parse } from 'node:path';
import { dialog, type BrowserWindow } from 'electron';
import { READERS, writerFor, WRITERS } from '#app/formats/formats.ts';
import { exportFile } from '../exchange/export-file.ts';
import { MEDIA_EXPORTS, mediaExport, type MediaWork } from '../exchange/media-exports.ts';
import type { WorkerChannel } from '../jobs/worker-channel.ts';
import type { Desk } from './desk.ts';
import type { Answers } from './gateway.ts';
import type { Library } from './library.ts';
import type { MediaWorker } from './media-worker.ts';

type Asked = 'chooseImports' | 'exportFormats' | 'exportSelection';

export function exchangeAnswers(
  window: BrowserWindow,
  desk: Desk,
  library: Library,
  worker: WorkerChannel<MediaWorker>,
): Pick<Answers, Asked> {
  const work: MediaWork = {
    frameTimes: (media) => worker.call('frameTimes', media),
    clip: (request) => worker.call('clip', request),
  };
  let lastFolder: string | undefined;
  return {
    async chooseImports(shownRecordingId) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title: 'Import annotations',
        properties: ['openFile', 'multiSelections'],
        filters: [{ name: 'Annotations', extensions: [...new Set(READERS.flatMap(({ extensions }) => extensions))] }],
      });
      return library.import(filePaths, shownRecordingId);
    },

    exportFormats: () =>
      [...WRITERS, ...MEDIA_EXPORTS].map(
        ({ id, name, extensions: [extension = ''], holdsRecordings, holdsTracks }) => ({
          id,
          name,
          extension,
          holdsRecordings,
          holdsTracks,
        }),
      ),

    async exportSelection(selection) {
      const { project } = desk;
      const { name, extensions } = mediaExport(selection.format) ?? writerFor('', selection.format);
      const parts = [selection.recording ?? parse(project.path).name, selection.track, extensions[0] ?? 'clips'];
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title: 'Export',
        defaultPath: join(
          lastFolder ?? dirname(project.path),
          parts
            .filter(Boolean)
            .join('.')
            .replace(/[\\/:*?"<>|]/g, '_'),
        ),
        filters: extensions.length > 0 ? [{ name, extensions: [...extensions] }] : [],
      });
      if (canceled) return null;
      lastFolder = dirname(filePath);
      return { path: filePath, notes: await exportFile(project, selection, filePath, work) };
    },
  };
}
