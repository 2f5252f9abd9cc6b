import type { Media } from '#app/annotation/recording.ts';
import type { Track } from '#app/annotation/track.ts';
import { type Analyser, ANALYSERS, ASSOCIATION_TRACKS, TRACK_NAMES } from './analysers.ts';

const LINKED_ROLES = ['voices', 'faces'] as const;

export interface Plan {
  readonly analysers: readonly Analyser[];
  /** The tracks to keep, of those that the analysers find. */
  readonly tracks: ReadonlySet<string>;
  readonly associates: boolean;
}

export function planFor(media: Media, existing: readonly Track[], only: readonly string[] = TRACK_NAMES): Plan {
  const has = (role: string): boolean => existing.some((track) => track.role === role);
  const asksForPeople = only.some((name) => ASSOCIATION_TRACKS.includes(name));
  const tracks = new Set([...only, ...(asksForPeople ? LINKED_ROLES.filter((role) => !has(role)) : [])]);
  const analysers = ANALYSERS.filter((each) => each.suits(media) && each.tracks.some((name) => tracks.has(name)));
  // New labels would leave an earlier association pointing at the wrong people.
  const outdatesPeople = has('people') && analysers.length > 0 && only.some((name) => name !== 'shots');
  return { analysers, tracks, associates: asksForPeople || outdatesPeople };
}
