import { accessSync, constants } from 'node:fs';
import { dirname, parse } from 'node:path';
import type { Media } from '#app/annotation/recording.ts';
import type { Job, ProjectState } from '#app/api.ts';
import { Failure } from '#app/failure.ts';
import { JobQueue } from '../jobs/queue.ts';
import { openProject, type Project } from '../store/project.ts';
import type { Tell } from './gateway.ts';
import { readSettings, writeSettings } from './settings.ts';
import { ANALYSIS_WORKER, spawn } from './workers.ts';

const MOST_RECENT = 10;
/** How often the project is asked whether the command line has changed it. */
const POLL_MS = 700;

function isReadOnly(path: string): boolean {
  try {
    for (const each of [path, dirname(path)]) accessSync(each, constants.W_OK);
    return false;
  } catch {
    return true;
  }
}

/** The project that the window has open, with its analysis queue. */
export class Desk {
  readonly tell: Tell;
  #open: { readonly project: Project; readonly queue: JobQueue; readonly poll: NodeJS.Timeout } | null = null;
  #closing = new AbortController();
  #libraryIsStale = false;
  #loan: Promise<unknown> | null = null;
  /** Whether the window holds edits that could not be saved. */
  hasUnsaved = false;

  constructor(tell: Tell) {
    this.tell = tell;
  }

  get isOpen(): boolean {
    return this.#open !== null;
  }

  get project(): Project {
    return this.#opened().project;
  }

  get queue(): JobQueue {
    return this.#opened().queue;
  }

  /** Aborted when the project that is now open is closed. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  jobs(): Job[] {
    return this.#open?.queue.jobs() ?? [];
  }

  mediaOf(recordingId: string): Media {
    const { media } = this.project.recording(recordingId);
    if (!media) throw new Failure(`"${recordingId}" has annotations, but no sound or video file.`);
    return media;
  }

  state(): ProjectState | null {
    if (!this.#open) return null;
    const { path } = this.project;
    return { path, name: parse(path).name, readOnly: isReadOnly(path), recordings: this.project.recordings() };
  }

  /** If the file cannot be opened, the project that was open stays open. */
  open(path: string, create: boolean): void {
    if (this.#open?.project.path === path) return;
    this.#refuseIfUnsaved();
    const project = openProject(path, { create });
    try {
      project.recordings();
    } catch (error) {
      project.close();
      throw error;
    }
    this.release();
    const queue = new JobQueue({
      project,
      spawn,
      workerPath: ANALYSIS_WORKER,
      onJob: (job) => this.tell('job', job),
      onSaved: (recordingId) => this.changed([recordingId]),
    });
    this.#open = { project, queue, poll: setInterval(() => this.poll(), POLL_MS) };
    const recent = [...new Set([project.path, ...readSettings().recent])].slice(0, MOST_RECENT);
    writeSettings({ open: project.path, recent });
    this.changed([]);
  }

  close(): void {
    this.#refuseIfUnsaved();
    this.release();
    writeSettings({ open: null });
    this.changed([]);
  }

  /** Lets go of the file, which is opened again at the next start. */
  release(): void {
    if (!this.#open) return;
    clearInterval(this.#open.poll);
    this.#closing.abort();
    this.#closing = new AbortController();
    this.#open.queue.close();
    this.#open.project.close();
    this.#open = null;
  }

  /** Tells the window of the library as it now is, and that these recordings' annotations must be read again. */
  changed(recordingIds: readonly string[]): void {
    this.#libraryIsStale = false;
    this.tell('project', this.state());
    for (const recordingId of recordingIds) this.tell('annotationsChanged', { recordingId });
  }

  /** The library is listed again at leisure, so that an edit does not wait for its totals. */
  relistSoon(): void {
    this.#libraryIsStale = true;
  }

  /** Settles once the worker that is writing to the project has finished. Null if none is. */
  get loan(): Promise<unknown> | null {
    return this.#loan;
  }

  /** Lets a worker write to the project, after any other that is doing so. */
  lend<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = Promise.resolve(this.#loan).then(work);
    const end = (): void => void (this.#loan === loan && (this.#loan = null));
    const loan: Promise<void> = (this.#loan = result.then(end, end));
    return result;
  }

  /** Tells the window what other processes have changed. */
  poll(): void {
    try {
      const elsewhere = this.project.changedElsewhere();
      if (elsewhere.length > 0 || this.#libraryIsStale) this.changed(elsewhere);
    } catch (error) {
      // The next edit meets the same fault, and shows it.
      if (!(error instanceof Failure)) throw error;
    }
  }

  #refuseIfUnsaved(): void {
    if (this.hasUnsaved)
      throw new Failure('This project has an edit that is not saved. Try it again or discard it first.');
  }

  #opened(): { project: Project; queue: JobQueue } {
    if (!this.#open) throw new Failure('No project is open.');
    return this.#open;
  }
}
