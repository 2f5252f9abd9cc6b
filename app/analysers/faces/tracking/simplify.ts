import { boxAt, type BoxKey } from '../../../annotation/box.ts';

/** How far an edge may stray, as a share of the box's size: about the jitter of a detector. */
const TOLERANCE = 0.06;

/** The few keys between which straight movement stays close to all of them (Douglas and Peucker). */
export function simplify(keys: readonly BoxKey[]): BoxKey[] {
  if (keys.length <= 2) return [...keys];
  const ends = [keys[0], keys[keys.length - 1]];
  const strays = keys.map((key) => strayFrom(ends, key));
  const worst = strays.indexOf(Math.max(...strays));
  if (strays[worst] <= TOLERANCE) return ends;
  return [...simplify(keys.slice(0, worst + 1)), ...simplify(keys.slice(worst)).slice(1)];
}

function strayFrom(ends: readonly BoxKey[], key: BoxKey): number {
  const line = boxAt(ends, key.time);
  const [left, top] = [line.x - key.x, line.y - key.y];
  return Math.max(
    Math.max(Math.abs(left), Math.abs(left + line.width - key.width)) / key.width,
    Math.max(Math.abs(top), Math.abs(top + line.height - key.height)) / key.height,
  );
}
