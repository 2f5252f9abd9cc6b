import type { Media } from '#app/annotation/recording.ts';
import type { AnalysisOptions, Job } from '#app/api.ts';
import { Failure, messageOf } from '#app/failure.ts';
import { findMediaFiles } from '../exchange/media-files.ts';
import { forkWorker } from '../jobs/fork-worker.ts';
import { planFor } from '../jobs/plan.ts';
import { JobQueue } from '../jobs/queue.ts';
import type { AnalysisWorker } from '../jobs/worker.ts';
import { WorkerChannel, WorkerEnded } from '../jobs/worker-channel.ts';
import { openProject, type Project } from '../store/project.ts';
import { onInterrupt } from './interrupt.ts';
import { type Outcome, sumUp } from './outcomes.ts';
import { ProgressBar } from './progress-bar.ts';

interface Batch extends AnalysisOptions {
  readonly cores?: number;
}

export async function analyse(
  paths: readonly string[],
  { project: projectPath, ...batch }: Batch & { readonly project: string },
  workerPath: string,
): Promise<void> {
  const bar = new ProgressBar();
  const { files, failures } = await findMediaFiles(paths);
  for (const sentence of failures) console.error(sentence);
  const { media, unreadable } = await probeAll(files, workerPath, bar);
  const outcomes = unreadable.map((path): Outcome => ({ path, ending: 'failed' }));

  if (media.length > 0) {
    const project = openProject(projectPath, { create: true });
    try {
      outcomes.push(...(await analyseAll(project, media, batch, workerPath, bar)));
    } finally {
      project.close();
    }
  }
  if (outcomes.length > 1) console.error(sumUp(outcomes));
  if (failures.length > 0 || outcomes.some(({ ending }) => ending === 'failed')) process.exitCode ??= 1;
}

/** In a worker, so that a file which crashes the decoder costs only itself. */
async function probeAll(
  files: readonly string[],
  workerPath: string,
  bar: ProgressBar,
): Promise<{ media: Media[]; unreadable: string[] }> {
  const worker = new WorkerChannel<AnalysisWorker>(forkWorker, workerPath);
  const media: Media[] = [];
  const unreadable: string[] = [];
  for (const [n, file] of files.entries()) {
    bar.show(n / files.length, null, `Opening ${file}`);
    try {
      media.push(await worker.call('probe', file));
    } catch (error) {
      const explained = error instanceof Failure && !(error instanceof WorkerEnded);
      bar.clear();
      console.error(explained ? error.message : `${file} cannot be read: ${messageOf(error)}.`);
      unreadable.push(file);
    }
  }
  worker.stop();
  bar.clear();
  return { media, unreadable };
}

function addAll(project: Project, media: readonly Media[]): string[] {
  return Array.from(Map.groupBy(media, ({ fingerprint }) => fingerprint).values(), ([first, ...others]) => {
    for (const { path } of others) {
      if (path !== first.path) console.error(`${path} is a copy of ${first.path}, so they are one recording.`);
    }
    return project.addRecording(first).id;
  });
}

async function analyseAll(
  project: Project,
  media: readonly Media[],
  { cores, ...options }: Batch,
  workerPath: string,
  bar: ProgressBar,
): Promise<Outcome[]> {
  const ids = addAll(project, media);
  const mediaOf = (id: string): Media => project.recording(id).media!;
  const doneBefore = new Set(ids.filter((id) => planFor(mediaOf(id), project.tracks(id), options).isDone));
  const said = new Set<string>();

  function show({ recordingId, state, messages, share, secondsLeft, activity }: Job): void {
    bar.clear();
    // A missing model is news once, however long the batch.
    for (const sentence of messages) if (said.size < said.add(sentence).size) console.error(sentence);
    if (state === 'done') console.log(summaryOf(project, recordingId));
    const place = ids.length > 1 ? ` (${ids.indexOf(recordingId) + 1} of ${ids.length})` : '';
    if (state === 'running') bar.show(share, secondsLeft, `${recordingId}${place}: ${activity}`);
  }

  const queue = new JobQueue({ project, spawn: forkWorker, workerPath, cores, onJob: show });
  onInterrupt(() => queue.close());
  for (const id of ids) queue.add(id, options);
  await queue.idle();
  return queue.jobs().map(({ recordingId, state }) => {
    const { path } = mediaOf(recordingId);
    if (doneBefore.has(recordingId)) return { path, ending: 'done before' };
    return { path, ending: state === 'done' ? 'analysed' : state === 'failed' ? 'failed' : 'left for next time' };
  });
}

/** "quiz: voices 3, faces 4, costumes 4, people 4, shots 12, links 3", counting different labels. */
function summaryOf(project: Project, recordingId: string): string {
  const { tracks, segments, links } = project.annotations(recordingId);
  const byTrack = Map.groupBy(segments, ({ trackId }) => trackId);
  const counts = tracks.map(({ id, name, curve }) =>
    curve ? name : `${name} ${new Set(byTrack.get(id)?.map(({ label }) => label)).size}`,
  );
  if (tracks.some(({ role }) => role === 'people')) counts.push(`links ${links.length}`);
  return `${recordingId}: ${counts.join(', ') || 'no tracks'}`;
}
