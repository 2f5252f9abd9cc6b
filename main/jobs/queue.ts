import type { AnalysisOptions, Job } from '#app/api.ts';
import { messageOf } from '#app/failure.ts';
import { runJob, type Workplace } from './run-job.ts';

export interface QueueOptions extends Workplace {
  /** Told of every change to a job. */
  readonly onJob?: (job: Job) => void;
}

interface Entry {
  job: Job;
  readonly options: AnalysisOptions;
  readonly cancelling: AbortController;
}

const isOpen = ({ job }: Entry): boolean => job.state === 'waiting' || job.state === 'running';

/** Analyses a project's recordings one after another, each with all the cores. */
export class JobQueue {
  readonly #options: QueueOptions;
  readonly #entries = new Map<number, Entry>();
  #drained: Promise<void> = Promise.resolve();
  // Across queues, so that a job of a closed project is never taken for one of the next.
  static #lastId = 0;

  constructor(options: QueueOptions) {
    this.#options = options;
  }

  /** A recording that is already waiting or running keeps the job that it has. */
  add(recordingId: string, options: AnalysisOptions = {}): Job {
    const open = this.#entries.values().find((entry) => entry.job.recordingId === recordingId && isOpen(entry));
    if (open) return open.job;
    const id = ++JobQueue.#lastId;
    const job: Job = {
      id,
      recordingId,
      state: 'waiting',
      activity: 'Waiting',
      share: 0,
      secondsLeft: null,
      messages: [],
    };
    const entry = { job, options, cancelling: new AbortController() };
    this.#entries.set(id, entry);
    this.#drained = this.#drained.then(() => this.#run(entry));
    this.#options.onJob?.(job);
    return job;
  }

  /** Oldest first, finished ones too. */
  jobs(): Job[] {
    return Array.from(this.#entries.values(), ({ job }) => job);
  }

  /** Takes effect at once. Tracks that are already saved stay. */
  cancel(id: number): void {
    const entry = this.#entries.get(id);
    if (!entry) return;
    this.#update(entry, { state: 'cancelled', activity: 'Cancelled', secondsLeft: null });
    entry.cancelling.abort();
  }

  /** Resolves when every job added so far has ended. */
  idle(): Promise<void> {
    return this.#drained;
  }

  /** Cancels every job. The project is not touched again, and may be closed straight away. */
  close(): void {
    for (const id of this.#entries.keys()) this.cancel(id);
  }

  async #run(entry: Entry): Promise<void> {
    const say = (sentence: string): void => {
      if (!entry.job.messages.includes(sentence)) this.#update(entry, { messages: [...entry.job.messages, sentence] });
    };
    if (!isOpen(entry)) return;
    const succeeded = await runJob(this.#options, entry.job.recordingId, entry.options, {
      signal: entry.cancelling.signal,
      progress: (progress) => this.#update(entry, { ...progress, state: 'running' }),
      say,
    }).catch((error: unknown) => say(messageOf(error)));
    const ending = succeeded
      ? ({ state: 'done', activity: 'Done', share: 1 } as const)
      : ({ state: 'failed', activity: 'Failed' } as const);
    this.#update(entry, { ...ending, secondsLeft: null });
  }

  /** A job that has ended stays as it ended. */
  #update(entry: Entry, fields: Partial<Job>): void {
    if (!isOpen(entry)) return;
    entry.job = { ...entry.job, ...fields };
    this.#options.onJob?.(entry.job);
  }
}
