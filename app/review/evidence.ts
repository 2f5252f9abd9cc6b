import { boxAt } from '../annotation/box.ts';
import type { Id } from '../annotation/id.ts';
import type { Segment } from '../annotation/segment.ts';
import { lengthOf, overlap } from '../annotation/time.ts';
import { bisect } from '../annotation/timeline.ts';
import { findModes, type Modes } from './modes.ts';
import type { TrackEvidence } from './reviewing.ts';

/** The share of a segment that a finding must cover to speak for it. */
const LEAST_COVER = 0.3;

/** Finds the row of a track's evidence that speaks for a segment as it now is. */
export class EvidenceIndex {
  readonly kept: TrackEvidence;
  #modes: Modes | undefined;
  readonly #rows: ReadonlyMap<Id, number>;
  /** The latest end up to each finding. */
  readonly #reach: number[] = [];

  constructor(kept: TrackEvidence) {
    const { found } = (this.kept = kept);
    this.#rows = new Map(found.map(({ id }, row) => [id, row]));
    for (const { end } of found) this.#reach.push(Math.max(end, this.#reach.at(-1) ?? 0));
  }

  get modes(): Modes {
    return (this.#modes ??= findModes(this.kept));
  }

  /** By id, or else by time and place. */
  rowOf(segment: Segment): number | undefined {
    const { found } = this.kept;
    const own = this.#rows.get(segment.id);
    if (own !== undefined && overlap(found[own], segment) >= LEAST_COVER * lengthOf(segment)) return own;
    let [best, most]: [number | undefined, number] = [undefined, 0];
    const first = bisect(found.length, (row) => this.#reach[row] > segment.begin);
    for (let row = first; found[row]?.begin < segment.end; row++) {
      const shared = overlap(found[row], segment);
      if (shared < LEAST_COVER * lengthOf(segment)) continue;
      const fit = (shared / (lengthOf(segment) + lengthOf(found[row]) - shared)) * nearness(segment, found[row]);
      if (fit > most) [best, most] = [row, fit];
    }
    return best;
  }
}

/** From 1 where the segment's box is on the finding's, to 0 a box's width away. */
function nearness({ boxes }: Segment, { view }: TrackEvidence['found'][number]): number {
  if (!boxes || !view) return 1;
  const { x, y, width, height } = boxAt(boxes, view.time);
  const across = (x + width / 2 - view.x - view.width / 2) / Math.max(width, view.width);
  const down = (y + height / 2 - view.y - view.height / 2) / Math.max(height, view.height);
  return Math.max(0, 1 - Math.hypot(across, down));
}
