import type { Listening } from '#app/api.ts';
import { WorkerChannel } from '../jobs/worker-channel.ts';
import type { Desk } from './desk.ts';
import type { Answers } from './gateway.ts';
import type { MediaWorker } from './media-worker.ts';
import { offerMedia } from './protocol.ts';
import { MEDIA_WORKER, spawn } from './workers.ts';

type Asked = 'playback' | 'peaks' | 'samples' | 'spectrogram' | 'frameTimes';

export function mediaAnswers(desk: Desk, worker: WorkerChannel<MediaWorker>): Pick<Answers, Asked> {
  // Proxies have a process of their own, which is stopped when the user moves on to another recording.
  const preparer = new WorkerChannel<MediaWorker>(spawn, MEDIA_WORKER);
  let preparing: Listening | null = null;
  void preparer.call('ready', undefined).catch(console.error);

  return {
    async playback(listening, proxy) {
      const { recordingId } = listening;
      const media = desk.mediaOf(recordingId);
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
