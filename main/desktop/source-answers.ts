import { dirname, join } from 'node:path';
import { dialog, type BrowserWindow } from 'electron';
import type { Listening } from '#app/api.ts';
import { fileNameFrom } from '#app/formats/file-name.ts';
import { spareSources } from '../exchange/spare-sources.ts';
import { WorkerChannel } from '../jobs/worker-channel.ts';
import type { Heard } from '../sources/scene.ts';
import type { SourcesWorker } from '../sources/worker.ts';
import type { Desk } from './desk.ts';
import type { Answers } from './gateway.ts';
import { SOURCES_WORKER, spawn } from './workers.ts';

type Asked = 'findSources' | 'cutSources' | 'exportSources' | 'cancelSources';

const EXPORTS = {
  cutOut: { title: 'Export the cut-out video', suffix: 'cut-out', extensions: ['mp4', 'mov', 'mkv'] },
  mask: { title: 'Export the mask', suffix: 'mask', extensions: ['mkv'] },
};

export function sourceAnswers(window: BrowserWindow, desk: Desk): Pick<Answers, Asked> {
  const worker = new WorkerChannel<SourcesWorker>(spawn, SOURCES_WORKER);
  const heard = ({ recordingId, stream, channel }: Listening): Heard => ({
    media: desk.mediaOf(recordingId),
    stream,
    channel,
  });
  const report = (share: number): void => desk.tell('sourceProgress', { share });
  return {
    findSources: (listening, span) => worker.call('find', { ...heard(listening), span }, report),
    cutSources: (listening, plan) => worker.call('cut', { ...heard(listening), plan }),
    cancelSources: () => worker.call('cancel', undefined),

    async exportSources(listening, kind, span, markings) {
      const { title, suffix, extensions } = EXPORTS[kind];
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title,
        defaultPath: join(
          dirname(desk.project.path),
          `${fileNameFrom(listening.recordingId)}.${suffix}.${extensions[0]}`,
        ),
        filters: [{ name: 'Video', extensions }],
      });
      if (canceled) return null;
      const spared = desk.project.recordings().flatMap(({ media }) => media?.path ?? []);
      await spareSources(filePath, spared);
      const request = { ...heard(listening), span, markings, paths: { [kind]: filePath } };
      return (await worker.call('export', request, report)) === null ? null : filePath;
    },
  };
}
