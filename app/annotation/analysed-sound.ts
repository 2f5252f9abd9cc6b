import { mainTrack } from './main-track.ts';
import type { MediaInfo } from './recording.ts';
import type { Track } from './track.ts';

/** The sound stream in which the main voices track was found, as an index into the media's sounds. Else the first. */
export function analysedSound(
  { sounds }: MediaInfo,
  tracks: readonly (Pick<Track, 'name'> & Partial<Pick<Track, 'role' | 'origin'>>)[],
): number {
  const origin = mainTrack(tracks, 'voices')?.origin;
  const number = origin?.by === 'analyser' ? origin.settings.soundStream : undefined;
  // The track may have been imported, and found in another file.
  return typeof number === 'number' && sounds[number - 1] ? number - 1 : 0;
}
