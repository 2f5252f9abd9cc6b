import type { Micros } from './time.ts';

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
  const next = keys.findIndex((key) => key.time >= time);
  const after = keys[next < 0 ? keys.length - 1 : next];
  const before = next > 0 ? keys[next - 1] : after;
  const share = before === after ? 0 : (time - before.time) / (after.time - before.time);
  const mix = (side: keyof Box): number => before[side] + (after[side] - before[side]) * share;
  return { x: mix('x'), y: mix('y'), width: mix('width'), height: mix('height') };
}
