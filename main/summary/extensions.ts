import type { MediaInfo } from '#app/annotation/recording.ts';

export const VIDEO_EXTENSIONS: readonly string[] = ['.mp4', '.mov', '.mkv'];
const SOUND_EXTENSIONS = ['.wav', '.flac', '.m4a'];

/** How the names of a recording's summaries may end. The first is the usual. A video's container also holds sound alone. */
export function summaryExtensions({ picture, sounds }: MediaInfo): string[] {
  if (!picture) return [...SOUND_EXTENSIONS, ...VIDEO_EXTENSIONS];
  return [...VIDEO_EXTENSIONS, ...(sounds.length > 0 ? SOUND_EXTENSIONS : [])];
}
