import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { FoundTrack } from '#app/analysers/findings.ts';
import type { AnalysisOptions } from '#app/api.ts';
import { forkWorker } from '#main/jobs/fork-worker.ts';
import type { AnalysisWorker } from '#main/jobs/worker.ts';
import { WorkerChannel } from '#main/jobs/worker-channel.ts';

const WORKER = join(import.meta.dirname, '../../main/jobs/worker.ts');

export type FirstPasses = Readonly<Record<'faces' | 'neural' | 'classic', FoundTrack>>;

/** What the analysers find on their own, before either repairs the other. The picture is read once for both engines. */
export async function firstPasses(file: string): Promise<FirstPasses> {
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'castline-bench-'));
  using workers = new DisposableStack();
  const usualCache = process.env.CASTLINE_CACHE;
  process.env.CASTLINE_CACHE = scratch.path;
  workers.defer(
    () => void (usualCache ? (process.env.CASTLINE_CACHE = usualCache) : delete process.env.CASTLINE_CACHE),
  );
  const [eye, ear] = [0, 1].map(() =>
    workers.adopt(new WorkerChannel<AnalysisWorker>(forkWorker, WORKER), (worker) => worker.stop()),
  );
  const media = await ear.call('probe', file);
  const find = async (analyser: string, options: AnalysisOptions = {}): Promise<FoundTrack> => {
    const worker = analyser === 'faces' ? eye : ear;
    const found = await worker.call('analyse', { analyser, media, options, threads: 1 });
    return found.find(({ name }) => name === analyser)!;
  };
  const [faces, neural, classic] = await Promise.all([
    find('faces'),
    find('voices', { voiceEngine: 'neural' }),
    find('voices', { voiceEngine: 'classic' }),
  ]);
  return { faces, neural, classic };
}
