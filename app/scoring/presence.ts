import { runsOf } from './runs.ts';
import { sharedTime } from './shared-time.ts';
import { extentOf, turnsOf, type Turns } from './turns.ts';

/** How long someone is heard and seen, in microseconds. */
export interface Presence {
  readonly name: string;
  readonly heard: number;
  readonly seen: number;
}

/** The most present first. Labels that are spelled alike are one person, whose overlaps with themselves count once. */
export function presenceOf(voices: Turns, faces: Turns): Presence[] {
  const [heard, seen] = [voices, faces].map(timesByName);
  return [...new Set([...heard.keys(), ...seen.keys()])]
    .map((name) => ({ name, heard: heard.get(name) ?? 0, seen: seen.get(name) ?? 0 }))
    .sort((one, other) => other.heard + other.seen - one.heard - one.seen);
}

function timesByName(turns: Turns): Map<string, number> {
  const labels = [...new Set(turns.labels)];
  const codeOf = new Map(labels.map((name, code) => [name, code]));
  const codes = turns.codes.map((code) => codeOf.get(turns.labels[code])!);
  const { first } = sharedTime(runsOf({ ...turns, labels, codes }), runsOf(turnsOf([])), extentOf(turns));
  return new Map(labels.map((name, code) => [name, first[code]]));
}
