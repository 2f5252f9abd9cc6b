import type { Axis, Range } from '../../annotation/track.ts';

export const CLASSES: Readonly<Record<Axis, readonly string[]>> = {
  valence: ['negative', 'neutral', 'positive'],
  arousal: ['passive', 'moderate', 'active'],
};

/** Which of so many equal parts of a range holds a value. */
export function quantise(value: number, [low, high]: Range, parts: number): number {
  return Math.max(0, Math.min(parts - 1, Math.floor((parts * (value - low)) / (high - low))));
}

/** An index into an axis's CLASSES. */
export function classOf(value: number, extent: Range): number {
  return quantise(value, extent, CLASSES.valence.length);
}
