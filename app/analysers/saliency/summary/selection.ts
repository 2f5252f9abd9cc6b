import { nearestFrame } from '../../../annotation/frames.ts';
import { span, type Span } from '../../../annotation/time.ts';
import { quantile } from '../../../signal/levels.ts';
import { runsWhere } from '../../voices/runs.ts';
import type { CutPoints } from './cut-points.ts';

/** The published N and K, in microseconds: no piece is shorter than the one, and no gap shorter than the other. */
export const [SHORTEST_PIECE, SHORTEST_GAP] = [800_000, 400_000];

/** The cells that a summary keeps so far. They are taken in blocks, which are never split. */
export class Selection {
  /** In microseconds. */
  length = 0;
  readonly #points: CutPoints;
  readonly #scores: Float32Array;
  /** The median score. */
  readonly #ordinary: number;
  #isNearlyFull = false;
  readonly #kept: Uint8Array;
  /** For each cell, the first cell of its block and the one after its last. */
  readonly #firsts: Int32Array;
  readonly #ends: Int32Array;

  constructor(points: CutPoints, scores: Float32Array) {
    this.#points = points;
    this.#scores = scores;
    this.#ordinary = quantile(scores, 0.5);
    this.#kept = new Uint8Array(scores.length);
    [this.#firsts, this.#ends] = [new Int32Array(scores.length), new Int32Array(scores.length)];
  }

  get spans(): Span[] {
    const runs = runsWhere({ from: 0, to: this.#kept.length }, (cell) => this.#kept[cell] === 1);
    return runs.map(({ from, to }) => span(this.#points[from], this.#points[to]));
  }

  /** From now on each of these spans, which are in order, is one block. Those that overlap make one together. */
  holdTogether(spans: readonly Span[]): void {
    const isTied = new Uint8Array(this.#points.length);
    for (const { begin, end } of spans) isTied.fill(1, this.#nearest(begin) + 1, this.#nearest(end));
    const count = this.#kept.length;
    for (let cell = 0; cell < count; cell++) this.#firsts[cell] = isTied[cell] ? this.#firsts[cell - 1] : cell;
    for (let cell = count - 1; cell >= 0; cell--) this.#ends[cell] = isTied[cell + 1] ? this.#ends[cell + 1] : cell + 1;
  }

  keep({ begin, end }: Span): void {
    this.#take(this.#nearest(begin), this.#nearest(end), Infinity);
  }

  /** Whether part of any span is kept and part left out, other than at an end of one of the `excused`. */
  splits(spans: readonly Span[], excused: readonly Span[]): boolean {
    const ends = new Set(excused.flatMap(({ begin, end }) => [this.#nearest(begin), this.#nearest(end)]));
    return spans.some(({ begin, end }) => {
      for (let point = this.#nearest(begin) + 1, last = this.#nearest(end); point < last; point++) {
        if (this.#kept[point - 1] !== this.#kept[point] && !ends.has(point)) return true;
      }
      return false;
    });
  }

  /** Takes a cell's block, with what it needs to leave no short piece or gap, if the whole then stays within `most`. */
  offer(cell: number, most: number): void {
    const [points, scores, kept] = [this.#points, this.#scores, this.#kept];
    let [from, to] = [this.#firsts[cell], this.#ends[cell]];
    if (kept[cell]) return;
    if (!kept[from] && !kept[to - 1] && this.length + points[to] - points[from] > most) {
      this.#isNearlyFull = this.length > 0;
      return;
    }
    // The last of the room is better spent on longer pieces than on a scrap of nothing.
    const isScrap = this.#isNearlyFull && to - from === 1 && scores[cell] <= this.#ordinary;
    const shortest = Math.min(SHORTEST_PIECE, most / 2);
    for (;;) {
      const [before, after] = [this.#keptNear(from, -1), this.#keptNear(to, 1)];
      if (before >= 0 || after >= 0) return this.#take(before >= 0 ? before : from, after >= 0 ? after : to, most);
      if (isScrap) return;
      if (points[to] - points[from] >= shortest || to - from === kept.length) return this.#take(from, to, most);
      if (this.length + shortest > most) return;
      if (to === kept.length || (from > 0 && scores[from - 1] > scores[to])) from = this.#firsts[from - 1];
      else to = this.#ends[to];
    }
  }

  /** The cut point at which kept cells begin, going one way from `point`, if they lie within the shortest gap. Else -1. */
  #keptNear(point: number, direction: 1 | -1): number {
    const points = this.#points;
    for (let at = point; Math.abs(points[at] - points[point]) < SHORTEST_GAP; at += direction) {
      if (this.#kept[direction > 0 ? at : at - 1]) return at;
    }
    return -1;
  }

  #take(from: number, to: number, most: number): void {
    let length = this.length;
    for (let cell = from; cell < to && length <= most; cell++) {
      if (!this.#kept[cell]) length += this.#points[cell + 1] - this.#points[cell];
    }
    if (length > most) return;
    this.#kept.fill(1, from, to);
    this.length = length;
  }

  #nearest(time: number): number {
    return nearestFrame(this.#points, time);
  }
}
