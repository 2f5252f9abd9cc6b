import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import type { FoundTrack } from '#app/analysers/findings.ts';
import { SALIENCY, transcriptOf } from '#app/analysers/saliency/tracks.ts';
import { analysedSound } from '#app/annotation/analysed-sound.ts';
import type { AnalysisOptions, Job } from '#app/api.ts';
import { Failure, messageOf } from '#app/failure.ts';
import type { Project } from '../store/project.ts';
import type { Analyser } from './analysers.ts';
import { Meter } from './meter.ts';
import { planFor } from './plan.ts';
import type { AnalysisWorker } from './worker.ts';
import { type Spawn, WorkerChannel, WorkerEnded } from './worker-channel.ts';

export interface Workplace {
  readonly project: Project;
  readonly spawn: Spawn;
  /** The built main/jobs/worker.ts. */
  readonly workerPath: string;
  /** By default, all that the machine has. */
  readonly cores?: number;
  /** Told each time that tracks have been saved. */
  readonly onSaved?: (recordingId: string) => void;
}

export interface Observer {
  readonly signal: AbortSignal;
  progress(progress: Pick<Job, 'activity' | 'share' | 'secondsLeft'>): void;
  say(sentence: string): void;
}

const now = (): number => performance.now() / 1000;

/** Analyses one recording, and says whether all of it went well. One analyser's failure does not stop another. */
export async function runJob(
  { project, spawn, workerPath, cores = availableParallelism(), onSaved }: Workplace,
  recordingId: string,
  options: AnalysisOptions,
  { signal, progress, say }: Observer,
): Promise<boolean> {
  const { media } = project.recording(recordingId);
  if (!media) throw new Failure(`"${recordingId}" has no media file to analyse.`);
  const file = basename(media.path);
  const plan = planFor(media, project.tracks(recordingId), options);
  if (plan.isDone) {
    say('Recordings that were already analysed are left as they are, unless you ask to analyse them again.');
  } else if (plan.analysers.length === 0 && !plan.associates) {
    say(`${file} has no ${media.picture ? 'sound' : 'picture'}, so there was nothing to find.`);
  }

  const usualSound = analysedSound(media, project.tracks(recordingId));
  const meter = new Meter(plan.analysers.map(({ name }) => name));
  const lanes = Math.min(cores, plan.analysers.length);
  const threads = Math.floor(cores / lanes);
  let succeeded = true;

  function save(found: readonly FoundTrack[]): void {
    project.saveFindings(recordingId, found).forEach(({ name }, n) => {
      if (name === found[n].name) return;
      say(`"${found[n].name}" of ${file} has been edited or imported, so the new pass is saved as "${name}".`);
    });
    onSaved?.(recordingId);
  }

  /** A process for each step gives all of its memory back, native libraries' too. */
  async function inWorker(
    activity: string,
    step: (worker: WorkerChannel<AnalysisWorker>) => Promise<void>,
  ): Promise<void> {
    const worker = new WorkerChannel<AnalysisWorker>(spawn, workerPath);
    const stop = (): void => worker.stop();
    signal.addEventListener('abort', stop);
    try {
      await step(worker);
    } catch (error) {
      succeeded = false;
      const cause = messageOf(error).replace(/\.$/, '');
      const explained = error instanceof Failure && !(error instanceof WorkerEnded);
      say(explained && cause.includes(file) ? `${cause}.` : `${activity} in ${file} failed: ${cause}.`);
    } finally {
      signal.removeEventListener('abort', stop);
      stop();
    }
  }

  async function join(worker: WorkerChannel<AnalysisWorker>): Promise<void> {
    const indexes = project.indexes(recordingId);
    const found = await worker.call('join', indexes);
    if (signal.aborted) return;
    // A track that someone has begun to edit meanwhile may no longer be replaced by its repair.
    const { voices, faces, costumes } = indexes;
    const replaceable = [voices, faces, costumes].flatMap((index) => (index?.replaces ? index.trackId : []));
    if (replaceable.every((trackId) => project.isReplaceable(recordingId, trackId))) save(found);
    else await join(worker);
  }

  const runTask = async ({ name: analyser, isOptional }: Analyser): Promise<void> => {
    await inWorker(`Finding ${analyser}`, async (worker) => {
      const text = analyser === SALIENCY && transcriptOf(project.annotations(recordingId), options.transcript);
      const task = { analyser, media, options, usualSound, threads, transcript: text || undefined };
      const found = await worker.call('analyse', task, (news) => {
        if (news.kind === 'warning') return say(news.sentence);
        meter.note(analyser, news, now());
        progress(meter.read(now()));
      });
      if (!signal.aborted) save(found.filter(({ name }) => isOptional || plan.tracks.has(name)));
    });
    meter.finish(analyser);
    progress(meter.read(now()));
  };

  progress(meter.read(now()));
  const waiting = [...plan.analysers];
  await Promise.all(
    Array.from({ length: lanes }, async () => {
      while (waiting.length > 0 && !signal.aborted) await runTask(waiting.shift()!);
    }),
  );
  if (succeeded && plan.associates && !signal.aborted) await inWorker('Linking voices to faces', join);
  return succeeded;
}
