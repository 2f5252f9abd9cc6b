import type { Added, Job, ProjectState } from '#app/api.ts';
import { stopRating } from '../affect/rating.ts';
import { listen, request } from '../bridge.ts';
import { loadContents, useSaving } from '../editing/saving.ts';
import { resetWorkspace, useWorkspace } from '../editing/workspace.ts';
import { showImported } from '../exchange/Report.tsx';
import { loadMedia } from '../player/loading.ts';

import { notify } from '../shell/notices.ts';
import { usePreferences } from '../shell/preferences.ts';
import { resetView } from '../timeline/view.ts';
import { useLibrary } from './library-state.ts';
import { rememberPlace, returnToPlace } from './places.ts';

export async function openRecording(recordingId: string | null): Promise<void> {
  const recording = useLibrary.getState().project?.recordings.find(({ id }) => id === recordingId) ?? null;
  if (recording && recording.id === useWorkspace.getState().recording?.id) return;
  // A cell that is being edited commits as it loses the focus.
  document.querySelector<HTMLElement>('[role=grid] input')?.blur();
  stopRating();
  rememberPlace();
  resetWorkspace(recording);
  resetView(recording?.media?.duration ?? 0);
  useLibrary.setState(({ picked }) => ({
    picked: !recording || picked.includes(recording.id) ? picked : [recording.id],
  }));
  const loading = loadContents();
  loadMedia(recording);
  returnToPlace();
  // The last recording's segments are let go while these are read. Left to itself, V8 piles up several recordings'.
  setTimeout(() => window.gc?.());
  await loading;
}

/** Shows the first of the recordings that were just added, and says which files were left out. */
export async function showAdded({ recordingIds, failures, imported = [], notes = [] }: Added): Promise<void> {
  const more = failures.length > 3 ? ` ${failures.length - 3} more files were left out.` : '';
  if (failures.length > 0) notify(failures.slice(0, 3).join('\n') + more, 'problem');
  showImported(imported, notes);
  if (recordingIds.length === 0) return;
  useLibrary.setState({ picked: recordingIds, filter: '' });
  await openRecording(recordingIds[0]);
}

/** Keeps the window in step with the open project, its jobs, and changes made to it from elsewhere. */
export async function followProject(): Promise<void> {
  listen('project', takeProject);
  listen('job', takeJob);
  listen('opened', showAdded);
  listen('annotationsChanged', ({ recordingId }) => {
    if (recordingId === useWorkspace.getState().recording?.id) void loadContents();
  });
  useSaving.subscribe((now, before) => now.revision !== before.revision && rememberPlace());
  window.addEventListener('pagehide', rememberPlace);
  const [project, jobs] = await Promise.all([request('project'), request('jobs')]);
  takeProject(project);
  useLibrary.setState({ jobs: new Map(jobs.map((job) => [job.recordingId, job])) });
}

function takeProject(project: ProjectState | null): void {
  const isAnother = project?.path !== useLibrary.getState().project?.path;
  if (isAnother) {
    rememberPlace();
    resetWorkspace(null);
    useLibrary.setState({ jobs: new Map(), picked: [], filter: '' });
    useSaving.setState(({ revision }) => ({ revision: revision + 1 }));
  }
  useLibrary.setState({ project });
  document.title = project ? `${project.name} – Castline` : 'Castline';

  const open = useWorkspace.getState().recording;
  const recording = project?.recordings.find(({ id }) => id === open?.id);
  if (!recording) return void openRecording(lastRecording(project));
  useWorkspace.setState({ recording });
  if (recording.missing !== open?.missing || recording.media?.path !== open?.media?.path) loadMedia(recording);
}

function takeJob(job: Job): void {
  useLibrary.setState(({ jobs }) => ({ jobs: new Map(jobs).set(job.recordingId, job) }));
  const isOver = job.state === 'failed' || job.state === 'done';
  if (isOver && job.messages.length > 0) notify(job.messages.join('\n'), 'problem');
}

function lastRecording(project: ProjectState | null): string | null {
  const last = project && usePreferences.getState().places[project.path]?.recordingId;
  return (project?.recordings.find(({ id }) => id === last) ?? project?.recordings[0])?.id ?? null;
}
