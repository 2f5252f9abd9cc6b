import type { Micros, Span } from './time.ts';
import { bisect } from './timeline.ts';

/** A rectangle on the picture as it is displayed, from 0 to 1, by its top left corner. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A box at one instant. */
export interface BoxKey extends Box {
  readonly time: Micros;
}

/** Linear between keys, which are sorted by time, and held before the first and after the last. */
export function boxAt(keys: readonly BoxKey[], time: number): Box {
  const next = bisect(keys.length, (index) => keys[index].time >= time);
  const after = keys[Math.min(next, keys.length - 1)];
  const before = next > 0 && next < keys.length ? keys[next - 1] : after;
  const share = before === after ? 0 : (time - before.time) / (after.time - before.time);
  const mix = (side: keyof Box): number => before[side] + (after[side] - before[side]) * share;
  return { x: mix('x'), y: mix('y'), width: mix('width'), height: mix('height') };
}

/** Keys that show the same boxes within a span, and say nothing beyond it. */
export function keysWithin(keys: readonly BoxKey[], { begin, end }: Span): BoxKey[] {
  return [
    { ...boxAt(keys, begin), time: begin },
    ...keys.filter(({ time }) => time > begin && time < end),
    { ...boxAt(keys, end), time: end },
  ];
}
