import { trackOf, type Contents } from '#app/annotation/contents.ts';
import { mainTrack } from '#app/annotation/main-track.ts';
import { TAUGHT_ENGINE } from '#app/teaching/propose.ts';
import { isFinal, type Track } from '#app/annotation/track.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { useScores, type Choices } from './scores-state.ts';

/** The tracks in a comparison. The final one is absent until a side is first taken. */
export interface Sides {
  readonly first: Track | undefined;
  readonly second: Track | undefined;
  readonly isFirstPass: boolean;
  readonly final: Track | undefined;
}

export function comparable({ tracks }: Pick<Contents, 'tracks'>): Track[] {
  return tracks.filter(({ curve }) => !curve);
}

export function hasFirstPass({ origin }: Track): boolean {
  return origin.by === 'analyser' && origin.engine !== TAUGHT_ENGINE;
}

/** Unless told otherwise: one annotator against another, or else a track against its first pass or its like. */
export function sidesOf(
  contents: Contents = useWorkspace.getState().contents,
  choices: Choices = useScores.getState().choices,
): Sides {
  const tracks = comparable(contents);
  const isOwnCopy = (track: Track): boolean => track.origin.by === 'annotator' && !isFinal(track);
  const first =
    trackOf(contents, choices.firstId) ??
    tracks.find((track) => track.role === 'voices' && isOwnCopy(track)) ??
    mainTrack(tracks, 'voices') ??
    tracks.at(0);
  const alike = tracks.filter((track) => track !== first && track.role === first?.role);
  const chosen = trackOf(contents, choices.secondId);
  const others = alike.filter((track) => !isFinal(track));
  const second = chosen ?? others.find(isOwnCopy) ?? (first && hasFirstPass(first) ? first : others.at(0));
  return {
    first,
    second,
    isFirstPass: chosen ? choices.isFirstPass : second !== undefined && second === first,
    final: trackOf(contents, choices.finalId) ?? [first ?? [], alike].flat().find(isFinal),
  };
}
