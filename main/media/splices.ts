import { MICROS_PER_SECOND } from '#app/annotation/time.ts';

/** Formats whose files can be joined end to end, and whose timestamps then start again. */
export const SPLICED_FORMATS: ReadonlySet<string> = new Set(['mpeg', 'mpegts', 'ogg']);

/** A longer leap in the timestamps is a new clock or damage, and not a pause in the recording. */
export const LONGEST_GAP = 600 * MICROS_PER_SECOND;
/** Timestamps that step back by less than this are only untidy. */
const LONGEST_OVERLAP = MICROS_PER_SECOND / 2;

export function continues(expected: number, time: number): boolean {
  return time >= expected - LONGEST_OVERLAP && time <= expected + LONGEST_GAP;
}

/**
 * Lays the parts of a joined file end to end. The first stream to reach a join decides its shift and the others
 * take the same, which keeps sound and picture together.
 */
export class Splices {
  readonly #streams = new Map<number, { shift: number; expected: number }>();
  #latestShift = 0;

  /** What to add to the times of a stream's next packet. */
  shift(index: number, time: number, duration: number): number {
    let stream = this.#streams.get(index);
    if (!stream) this.#streams.set(index, (stream = { shift: this.#latestShift, expected: time + this.#latestShift }));
    if (!continues(stream.expected, time + stream.shift)) {
      if (!continues(stream.expected, time + this.#latestShift)) this.#latestShift = stream.expected - time;
      stream.shift = this.#latestShift;
    }
    stream.expected = time + stream.shift + duration;
    return stream.shift;
  }
}
