import { dirname, join } from 'node:path';
import { dialog, type BrowserWindow } from 'electron';
import { exportFile } from '../exchange/export-file.ts';
import type { Desk } from './desk.ts';
import type { Answers } from './gateway.ts';

export function exchangeAnswers(window: BrowserWindow, desk: Desk): Pick<Answers, 'exportTrack'> {
  return {
    async exportTrack(recording, track, extension) {
      const defaultPath = join(
        dirname(desk.project.path),
        `${recording}.${track}.${extension}`.replace(/[\\/:]/g, '_'),
      );
      const { canceled, filePath } = await dialog.showSaveDialog(window, { title: 'Export', defaultPath });
      if (canceled) return null;
      await exportFile(desk.project, { recording, track }, filePath);
      return filePath;
    },
  };
}
