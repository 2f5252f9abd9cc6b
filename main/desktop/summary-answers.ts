import { basename, dirname, join, parse } from 'node:path';
import { dialog, type BrowserWindow } from 'electron';
import { keptSpans } from '#app/analysers/saliency/summary/summary-track.ts';
import { wordsIn, transcriptOf } from '#app/analysers/saliency/tracks.ts';
import { contentsOf } from '#app/annotation/contents.ts';
import { Failure } from '#app/failure.ts';
import { WorkerChannel, WorkerEnded } from '../jobs/worker-channel.ts';
import { summaryExtensions } from '../summary/extensions.ts';
import type { SummaryWorker } from '../summary/worker.ts';
import type { Desk } from './desk.ts';
import type { Answers } from './gateway.ts';
import type { MediaWorker } from './media-worker.ts';
import { spawn, SUMMARY_WORKER } from './workers.ts';

type Asked = 'saliencyMaps' | 'renderSummary' | 'stopRendering';

export function summaryAnswers(
  window: BrowserWindow,
  desk: Desk,
  media: WorkerChannel<MediaWorker>,
): Pick<Answers, Asked> {
  let renderer: WorkerChannel<SummaryWorker> | null = null;
  let lastFolder: string | undefined;
  return {
    saliencyMaps: (recordingId, span) => media.call('saliencyMaps', { media: desk.mediaOf(recordingId), span }),

    async renderSummary(recordingId, stream) {
      const recorded = desk.mediaOf(recordingId);
      const extensions = summaryExtensions(recorded);
      const { canceled, filePath: path } = await dialog.showSaveDialog(window, {
        title: 'Render the summary',
        defaultPath: join(
          lastFolder ?? dirname(desk.project.path),
          `${parse(recorded.path).name}.summary${extensions[0]}`,
        ),
        filters: [
          { name: recorded.picture ? 'Video or sound' : 'Sound', extensions: extensions.map((each) => each.slice(1)) },
        ],
      });
      if (canceled) return null;
      if (renderer) throw new Failure('Another summary is being rendered. Wait for it, or stop it.');
      lastFolder = dirname(path);
      const annotations = desk.project.annotations(recordingId);
      const contents = contentsOf(annotations);
      const request = {
        media: recorded,
        stream,
        path,
        pieces: keptSpans(contents),
        words: wordsIn(contents),
        transcript: transcriptOf(annotations),
        precious: desk.project.recordings().flatMap((each) => each.media?.path ?? []),
      };
      renderer = new WorkerChannel<SummaryWorker>(spawn, SUMMARY_WORKER);
      try {
        desk.tell('rendering', { share: 0 });
        const notes = await renderer.call('render', request, (share) => desk.tell('rendering', { share }));
        return notes && { path, notes };
      } catch (error) {
        throw error instanceof WorkerEnded
          ? new Failure(`${basename(path)} was not written: ${error.message}.`)
          : error;
      } finally {
        renderer.stop();
        renderer = null;
        desk.tell('rendering', { share: null });
      }
    },

    // If the worker ends first, there is nothing left to stop.
    stopRendering: () => void renderer?.call('stop', undefined).catch(() => {}),
  };
}
