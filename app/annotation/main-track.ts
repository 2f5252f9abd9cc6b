import type { Role, Track } from './track.ts';

/** The track that links mean by "the voices track": the one named for its role, or else the first that has the role. */
export function mainTrack<T extends Pick<Track, 'name'> & { readonly role?: Role }>(
  tracks: readonly T[],
  role: Role,
): T | undefined {
  const candidates = tracks.filter((track) => track.role === role);
  return candidates.find((track) => track.name === role) ?? candidates[0];
}
