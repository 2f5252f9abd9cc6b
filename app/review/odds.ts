import type { Timeline } from '../annotation/timeline.ts';
import type { Group } from './groups.ts';
import type { Likeness } from './likeness.ts';
import { meetingsOf, persistenceOf, type Meetings } from './meetings.ts';
import { combined, cosineOf, type Profile } from './profiles.ts';

/** What each cue adds to the log odds that two bundles of segments are one person. */
const CUES = {
  /** Before any cue, and before any answer. */
  start: { heard: -6.5, seen: -5.5 },
  likeness: 12,
  /** A voice usually comes with its face, but a face is often seen while others speak. */
  company: { heard: 6, seen: 4.5 },
  outfit: 3,
  /** For each time that one takes up where the other leaves off, over the root of the smaller's count. */
  succession: 2,
  /** For each time that they are there at once, likewise. */
  together: -7,
  /** For each factor of e by which the smaller falls short of a usual person's time: scraps are seldom people. */
  smallness: 1.8,
  mostSmallness: 3.5,
};
/** Seconds of company that count for half. */
const HALF_COMPANY = 4;

/** Groups that are taken to be one person. */
export interface Bundle {
  readonly groups: readonly Group[];
  readonly profile: Profile;
  readonly seconds: number;
  readonly count: number;
}

export function bundleOf(groups: readonly Group[], profile = combined(groups.map((group) => group.profile))): Bundle {
  return {
    groups,
    profile,
    seconds: groups.reduce((sum, { seconds }) => sum + seconds, 0),
    count: groups.reduce((sum, { members }) => sum + members.length, 0),
  };
}

/** Weighs the evidence that two bundles are one person. */
export class Odds {
  readonly #sense: 'heard' | 'seen';
  readonly #likeness: Likeness;
  readonly #meetings: Meetings;
  readonly #usualSeconds: number;
  readonly #persistence: number;

  constructor(timeline: Timeline, groups: readonly Group[], likeness: Likeness) {
    this.#sense = timeline.segments.some(({ boxes }) => boxes) ? 'seen' : 'heard';
    this.#likeness = likeness;
    this.#meetings = meetingsOf(timeline, groups);
    this.#persistence = persistenceOf(this.#meetings);
    const times = [...Map.groupBy(groups, ({ label }) => label).values()].map((own) =>
      own.reduce((sum, { seconds }) => sum + seconds, 0),
    );
    const whole = times.reduce((sum, time) => sum + time, 0);
    // The geometric mean of the time of whoever has a second picked at random.
    this.#usualSeconds = Math.exp(
      times.reduce((sum, time) => sum + (time > 0 ? (time / whole) * Math.log(time) : 0), 0),
    );
  }

  of(one: Bundle, other: Bundle): number {
    const [small, large] = one.seconds <= other.seconds ? [one, other] : [other, one];
    const [first, second] = [one.profile, other.profile];
    let [together, succession] = [0, 0];
    for (const group of small.groups) {
      const met = this.#meetings.get(group)!;
      for (const each of large.groups) {
        together += met.get(each)?.together ?? 0;
        succession += met.get(each)?.succession ?? 0;
      }
    }
    const [known, alsoKnown] = [first, second].map(
      ({ company: { weight } }) => Math.max(0, weight) / (weight + HALF_COMPANY),
    );
    const smallness = CUES.smallness * Math.log(this.#usualSeconds / small.seconds);
    return (
      CUES.start[this.#sense] +
      (CUES.likeness * cosineOf(first.look, second.look)) / this.#likeness.clarity(first.look, second.look) +
      CUES.company[this.#sense] * cosineOf(first.company, second.company) * Math.sqrt(known * alsoKnown) +
      CUES.outfit * cosineOf(first.outfit, second.outfit) +
      (CUES.together * together +
        CUES.succession * this.#persistence * Math.min(succession, 2 * Math.sqrt(small.count))) /
        Math.sqrt(small.count) +
      Math.max(-1, Math.min(CUES.mostSmallness, smallness))
    );
  }
}
