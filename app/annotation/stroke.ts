import type { Patch } from './curve.ts';

/** A line through a curve's steps, as a hand draws it. Where it doubles back, the later part wins. */
export class Stroke {
  readonly #step: number;
  readonly #values = new Map<number, number | null>();
  #place: number;
  #value: number | null;

  /** A value of null rubs out. */
  constructor(step: number, time: number, value: number | null) {
    this.#step = step;
    this.#place = time / step;
    this.#value = value;
  }

  /** Goes on in a straight line, and gives a value to each step that it reaches. */
  lineTo(time: number, value: number | null): void {
    const [from, to, start] = [this.#place, time / this.#step, this.#value];
    for (let index = Math.ceil(Math.min(from, to)); index <= Math.max(from, to); index++) {
      const share = from === to ? 1 : (index - from) / (to - from);
      this.#values.set(index, value === null || start === null ? value : start + (value - start) * share);
    }
    this.#place = to;
    this.#value = value;
  }

  /** What has been drawn since the last `forget`. */
  patch(): Patch {
    const first = this.#values.keys().reduce((least, index) => Math.min(least, index), Math.ceil(this.#place));
    return {
      first,
      values: Array.from({ length: this.#values.size }, (_, at) => this.#values.get(first + at) ?? null),
    };
  }

  forget(): void {
    this.#values.clear();
  }
}
