import { SALIENCY, settingsOf } from '#app/analysers/saliency/tracks.ts';
import { analysedSound } from '#app/annotation/analysed-sound.ts';
import type { Media } from '#app/annotation/recording.ts';
import type { Track } from '#app/annotation/track.ts';
import type { AnalysisOptions } from '#app/api.ts';
import { type Analyser, ANALYSERS, ASSOCIATION_TRACKS, USUAL_TRACKS } from './analysers.ts';

const LINKED_ROLES = ['voices', 'faces'] as const;

export interface Plan {
  readonly analysers: readonly Analyser[];
  /** The tracks to keep, of those that the analysers find. */
  readonly tracks: ReadonlySet<string>;
  readonly associates: boolean;
  /** Whether all that was asked for is there already. */
  readonly isDone: boolean;
}

/** Work that is in the project is not done again, so an interrupted batch resumes where it stopped. */
export function planFor(media: Media, existing: readonly Track[], options: AnalysisOptions): Plan {
  const { only = USUAL_TRACKS, again = false } = options;
  const has = (role: string): boolean => existing.some((track) => track.role === role);
  const isFound = (name: string): boolean =>
    !again && existing.some((track) => standsFor(track) === name && answers(media, track, options));
  const asksForPeople = only.some((name) => ASSOCIATION_TRACKS.includes(name));
  const asked = [...only, ...(asksForPeople ? LINKED_ROLES.filter((role) => !has(role)) : [])];
  const tracks = new Set(asked.filter((name) => !isFound(name)));
  const making = (names: Iterable<string>): Analyser[] =>
    ANALYSERS.filter((each) => each.suits(media) && !new Set(each.tracks).isDisjointFrom(new Set(names)));
  const analysers = making(tracks);
  // New labels would leave an earlier association pointing at the wrong people.
  const hasNewLabels = analysers.some(
    (each) => !each.isOptional && each.tracks.some((name) => name !== 'shots' && tracks.has(name)),
  );
  const associates = hasNewLabels ? asksForPeople || has('people') : asksForPeople && !isFound('people');
  const isDone = analysers.length === 0 && !associates && (asksForPeople || making(asked).length > 0);
  return { analysers, tracks, associates, isDone };
}

/** The name by which a track is asked for. */
function standsFor(track: Track): string {
  return settingsOf(track).part === 'fused' ? SALIENCY : track.role;
}

function answers(media: Media, track: Track, options: AnalysisOptions): boolean {
  const { speakers, voiceEngine, soundStream, weights, transcript } = options;
  const { role, origin } = track;
  if (origin.by !== 'analyser') return false;
  if (origin.analyser === SALIENCY) {
    const asked = { ...weights, soundStream, textTrack: transcript };
    return Object.entries(asked).every(([name, value]) => value === undefined || value === origin.settings[name]);
  }
  const hasCount = speakers === undefined || speakers === origin.settings.speakers;
  const hasSound = soundStream === undefined || soundStream === analysedSound(media, [track]) + 1;
  return role !== 'voices' || (hasCount && hasSound && (voiceEngine ?? origin.engine) === origin.engine);
}
