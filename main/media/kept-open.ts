import type { Media } from '#app/annotation/recording.ts';

/** Milliseconds for which an unused file stays open. */
const IDLE = 5000;

/** Keeps the last file open between requests, which run one at a time. Opening a long file costs more than a seek. */
export class KeptOpen<Opened extends Disposable> {
  readonly #open: (media: Media) => Opened;
  #current?: { key: string; opened: Opened };
  #queue: Promise<unknown> = Promise.resolve();
  #timer?: NodeJS.Timeout;

  constructor(open: (media: Media) => Opened) {
    this.#open = open;
  }

  use<Result>(media: Media, work: (opened: Opened) => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(async () => {
      clearTimeout(this.#timer);
      const key = `${media.fingerprint} ${media.path}`;
      if (this.#current?.key !== key) this.#close();
      this.#current ??= { key, opened: this.#open(media) };
      const value = await work(this.#current.opened);
      this.#timer = setTimeout(() => this.#close(), IDLE).unref();
      return value;
    });
    this.#queue = result.catch(() => this.#close());
    return result;
  }

  #close(): void {
    this.#current?.opened[Symbol.dispose]();
    this.#current = undefined;
  }
}
