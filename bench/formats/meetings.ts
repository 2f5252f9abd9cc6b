import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { kept } from '../kept.ts';

const MEETING_SECONDS = 1800;
const SPEAKERS = 4;
/** Seconds. Turns then come about 700 an hour, and one in four begins before the last has ended. */
const [LONGEST_TURN, LONGEST_OVERLAP, LONGEST_GAP, JITTER] = [8.5, 0.4, 1.2, 0.3];
/** The shares of turns that the hypothesis misses, and gives to somebody else. */
const [MISSED, CONFUSED] = [0.05, 0.1];

/** A folder with `reference.rttm`, `hypothesis.rttm` and `all.uem`, for so many hours of made-up meetings. */
export function meetings(hours: number): Promise<string> {
  return kept(`meetings-${hours}h`, (folder) => {
    for (let number = 0; number < (hours * 3600) / MEETING_SECONDS; number++) {
      for (const [name, text] of Object.entries(meeting(number))) appendFileSync(join(folder, name), text);
    }
  });
}

function meeting(seed: number): Record<string, string> {
  const draws = fc.sample(fc.noBias(fc.nat(999_999)), { seed, numRuns: 4000 });
  const between = (low: number, high: number): number => low + (draws.pop()! / 1e6) * (high - low);
  const [reference, hypothesis] = [new Speakers(seed), new Speakers(seed)];
  for (let begin = 1, speaker = 0; begin < MEETING_SECONDS - 2 * LONGEST_TURN;) {
    const [end, fate] = [begin + between(1, LONGEST_TURN), between(0, 1)];
    speaker = (speaker + Math.floor(between(1, SPEAKERS))) % SPEAKERS;
    reference.add(`speaker${speaker}`, begin, end);
    const cluster = fate > MISSED + CONFUSED ? speaker : Math.floor(between(0, SPEAKERS + 1));
    if (fate > MISSED)
      hypothesis.add(`cluster${cluster}`, begin + between(-JITTER, JITTER), end + between(-JITTER, JITTER));
    begin = end + between(-LONGEST_OVERLAP, LONGEST_GAP);
  }
  return {
    'reference.rttm': reference.rttm,
    'hypothesis.rttm': hypothesis.rttm,
    'all.uem': `meeting${seed} 1 0 ${MEETING_SECONDS}\n`,
  };
}

/** Writes RTTM in which nobody overlaps themselves, which the peers would count differently. */
class Speakers {
  rttm = '';
  readonly #meeting: number;
  readonly #free = new Map<string, number>();

  constructor(number: number) {
    this.#meeting = number;
  }

  add(name: string, wanted: number, end: number): void {
    const begin = Math.max(wanted, this.#free.get(name) ?? 0);
    if (end <= begin) return;
    this.#free.set(name, end + 0.01);
    this.rttm += `SPEAKER meeting${this.#meeting} 1 ${begin.toFixed(3)} ${(end - begin).toFixed(3)} <NA> <NA> ${name} <NA> <NA>\n`;
  }
}
