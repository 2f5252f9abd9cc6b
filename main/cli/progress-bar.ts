import type { WriteStream } from 'node:tty';

const CELLS = 20;
const CLEAR_LINE = '\r\x1b[K';

/** One line that is redrawn in place. Where the stream is no terminal, it writes nothing. */
export class ProgressBar {
  readonly #stream: WriteStream | null;

  constructor(stream: WriteStream = process.stderr) {
    this.#stream = stream.isTTY && process.env.TERM !== 'dumb' ? stream : null;
  }

  show(share: number, secondsLeft: number | null, activity: string): void {
    const bar = '█'.repeat(Math.floor(share * CELLS)).padEnd(CELLS, '░');
    const left = secondsLeft === null ? '' : `${roughly(secondsLeft)} left  `;
    const line = `${bar} ${String(Math.floor(share * 100)).padStart(3)}%  ${left}${activity}`;
    // With wrapping off, a long line is cut at the edge and can still be redrawn.
    this.#stream?.write(`${CLEAR_LINE}\x1b[?7l${line}\x1b[?7h`);
  }

  /** Call it before printing anything else. */
  clear(): void {
    this.#stream?.write(CLEAR_LINE);
  }
}

function roughly(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}
