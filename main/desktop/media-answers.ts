import { unwatchFile, watchFile } from 'node:fs';
import type { Listening } from '#app/api.ts';
import { WorkerChannel } from '../jobs/worker-channel.ts';
import type { Desk } from './desk.ts';
import type { Answers } from './gateway.ts';
import type { MediaWorker } from './media-worker.ts';
import { offerMedia } from './protocol.ts';
import { MEDIA_WORKER, spawn } from './workers.ts';

type Asked = 'playback' | 'peaks' | 'samples' | 'spectrogram' | 'frameTimes';

/** Milliseconds between looks at the open recording's file. A drive that is pulled out sends no event. */
const WATCH_INTERVAL = 1000;

export function mediaAnswers(desk: Desk, worker: WorkerChannel<MediaWorker>): Pick<Answers, Asked> {
  // Proxies have a process of their own, which is stopped when the user moves on to another recording.
  const preparer = new WorkerChannel<MediaWorker>(spawn, MEDIA_WORKER);
  let preparing: Listening | null = null;
  void preparer.call('ready', undefined).catch(console.error);

  let watched: string | undefined;
  /** The library says that the file is missing as soon as it goes, and the player takes it up when it is back. */
  function watch(path: string): void {
    if (watched) unwatchFile(watched);
    watchFile((watched = path), { interval: WATCH_INTERVAL, persistent: false }, () => desk.relistSoon());
  }

  return {
    async playback(listening, proxy) {
      const { recordingId } = listening;
      const media = desk.mediaOf(recordingId);
      watch(media.path);
      if (preparing) preparer.stop();
      preparing = null;
      const report = (share: number): void => {
        preparing = listening;
        desk.tell('preparing', { recordingId, share });
      };
      try {
        const { path, offset, kind } = await preparer.call('playback', { ...listening, media, proxy }, report);
        return { url: offerMedia(path), offset, kind };
      } finally {
        if (preparing === listening) preparing = null;
      }
    },
    peaks: (listening) => worker.call('peaks', { ...listening, media: desk.mediaOf(listening.recordingId) }),
    samples: (listening, span, sampleRate) =>
      worker.call('samples', { ...listening, media: desk.mediaOf(listening.recordingId), span, sampleRate }),
    spectrogram: (listening, span, columns) =>
      worker.call('spectrogram', { ...listening, media: desk.mediaOf(listening.recordingId), span, columns }),
    frameTimes: (recordingId) => worker.call('frameTimes', desk.mediaOf(recordingId)),
  };
}
