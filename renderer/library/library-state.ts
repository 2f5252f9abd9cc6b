import { create } from 'zustand';
import type { Job, LibraryEntry, ProjectState } from '#app/api.ts';

interface Library {
  readonly project: ProjectState | null;
  /** The latest job of each recording. */
  readonly jobs: ReadonlyMap<string, Job>;
  /** The recordings picked in the table. */
  readonly picked: readonly string[];
  /** The table lists the recordings whose names have this text. */
  readonly filter: string;
  /** Those recordings, as the table sorts them. */
  readonly listed: readonly string[];
}

export const useLibrary = create<Library>(() => ({
  project: null,
  jobs: new Map(),
  picked: [],
  filter: '',
  listed: [],
}));

export function isUnderWay(job: Job | undefined): boolean {
  return job?.state === 'waiting' || job?.state === 'running';
}

/** The picked recordings that have media to analyse and are not being analysed already. */
export function analysable(): string[] {
  const { project, picked, jobs } = useLibrary.getState();
  const wanted = new Set(picked);
  const isFit = ({ id, media, missing }: LibraryEntry): boolean =>
    wanted.has(id) && !!media && !missing && !isUnderWay(jobs.get(id));
  return project?.recordings.filter(isFit).map(({ id }) => id) ?? [];
}
