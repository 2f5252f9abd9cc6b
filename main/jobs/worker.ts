import type { FoundTrack } from '#app/analysers/findings.ts';
import type { StoredIndexes } from '#app/analysers/links/join-indexes.ts';
import type { Media } from '#app/annotation/recording.ts';
import { ANALYSERS } from './analysers.ts';
import { serve } from './serve.ts';
import type { Task, TaskNews } from './task.ts';
import { throttled } from './throttled.ts';

const handlers = {
  async probe(path: string): Promise<Media> {
    const { probeMedia } = await import('../media/probe.ts');
    return probeMedia(path);
  },

  async join(indexes: StoredIndexes): Promise<FoundTrack[]> {
    const { joinIndexes } = await import('#app/analysers/links/join-indexes.ts');
    return joinIndexes(indexes);
  },

  async analyse(task: Task, tell: (news: TaskNews) => void): Promise<FoundTrack[]> {
    const tellAtTimes = throttled(tell);
    const { run } = await ANALYSERS.find(({ name }) => name === task.analyser)!.load();
    return run(task, {
      progress: (share) => tellAtTimes({ kind: 'progress', share }),
      downloading: (title, share) => tellAtTimes({ kind: 'downloading', title, share }),
      warn: (sentence) => tell({ kind: 'warning', sentence }),
    });
  },
};

export type AnalysisWorker = typeof handlers;

serve(handlers);
