import type { Job } from '#app/api.ts';
import type { TaskNews } from './task.ts';

/** Seconds of progress before its rate says anything. */
const SETTLING_TIME = 1;

interface Gauge {
  share: number;
  download: string | null;
  /** The first report of progress. Starting up and downloading, which come before it, say nothing of the rate. */
  start: { readonly time: number; readonly share: number } | null;
}

/** Sums up tasks that run side by side as one activity, share and time left. Times are in seconds. */
export class Meter {
  readonly #gauges: Map<string, Gauge>;

  constructor(names: readonly string[]) {
    this.#gauges = new Map(names.map((name) => [name, { share: 0, download: null, start: null }]));
  }

  note(name: string, news: Exclude<TaskNews, { kind: 'warning' }>, time: number): void {
    const gauge = this.#gauges.get(name)!;
    if (news.kind === 'downloading') {
      gauge.download = `Downloading ${news.title} (${Math.floor(news.share * 100)}%)`;
    } else {
      gauge.download = null;
      // Only the task's end makes it whole.
      gauge.share = Math.max(gauge.share, Math.min(news.share, 0.999));
      gauge.start ??= { time, share: gauge.share };
    }
  }

  finish(name: string): void {
    this.#gauges.set(name, { share: 1, download: null, start: null });
  }

  read(time: number): Pick<Job, 'activity' | 'share' | 'secondsLeft'> {
    const open = [...this.#gauges].filter(([, { share }]) => share < 1);
    if (open.length === 0) return { activity: 'Linking voices to faces', share: 1, secondsLeft: null };
    const gauges = open.map(([, gauge]) => gauge);
    const finding = `Finding ${new Intl.ListFormat('en-GB').format(open.map(([name]) => name))}`;
    // The job ends with its slowest task.
    const longest = Math.max(...gauges.map((gauge) => secondsLeft(gauge, time)));
    return {
      activity: gauges.find(({ download }) => download)?.download ?? finding,
      share: Math.min(...gauges.map(({ share }) => share)),
      secondsLeft: Number.isFinite(longest) ? longest : null,
    };
  }
}

function secondsLeft({ share, start }: Gauge, time: number): number {
  if (!start || time - start.time < SETTLING_TIME) return Infinity;
  return ((1 - share) * (time - start.time)) / (share - start.share);
}
