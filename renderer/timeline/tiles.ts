import type { Source } from './use-canvas.ts';

/** Pictures that are made on request, one at a time. Only what the latest painting wanted is ever asked for. */
export class Tiles implements Source {
  readonly #kept = new Map<string, ImageBitmap | null>();
  readonly #listeners = new Set<() => void>();
  readonly #limit: number;
  #wanted: [key: string, make: () => Promise<ImageBitmap | null>][] = [];
  #busy = false;

  constructor(limit: number) {
    this.#limit = limit;
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Call it at the start of each painting. */
  forgetWishes(): void {
    this.#wanted = [];
  }

  /** The tile if it is here. Otherwise null, and the listeners are told when it has come. */
  get(key: string, make?: () => Promise<ImageBitmap | null>): ImageBitmap | null {
    const tile = this.#kept.get(key);
    if (tile !== undefined) {
      this.#kept.delete(key);
      this.#kept.set(key, tile);
    } else if (make) {
      this.#wanted.push([key, make]);
      void this.#work();
    }
    return tile ?? null;
  }

  async #work(): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    for (let wish; (wish = this.#wanted.shift());) {
      const [key, make] = wish;
      if (this.#kept.has(key)) continue;
      // A stretch that cannot be decoded stays blank. The player says what is wrong with the file.
      this.#kept.set(key, await make().catch(() => null));
      for (const [oldest, tile] of this.#kept.entries().take(Math.max(0, this.#kept.size - this.#limit))) {
        tile?.close();
        this.#kept.delete(oldest);
      }
      for (const listener of this.#listeners) listener();
    }
    this.#busy = false;
  }
}
