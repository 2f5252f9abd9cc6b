import { labelOf, type Contents } from '#app/annotation/contents.ts';
import type { Label, Track } from '#app/annotation/track.ts';
import { areApart, characterOf } from '#app/review/cast.ts';
import { linkOf } from '#app/review/people-edits.ts';

export type LinkState = 'confirmed' | 'guessed' | 'rejected' | 'unlinked';

/** The voice of a cell and the face that it would be linked to, which for an outfit is its wearer's. Null outside the main tracks. */
export function endsOf(
  contents: Contents,
  heard: Track,
  voiceText: string,
  seen: Track,
  seenText: string,
): { voice: Label; face: Label } | null {
  const [voice, shown] = [labelOf(contents, heard.id, voiceText), labelOf(contents, seen.id, seenText)];
  const isVoice = voice && characterOf(contents, voice)?.voices.includes(voice);
  const wearer = shown && seen.role !== 'voices' ? characterOf(contents, shown) : undefined;
  const face = wearer?.faces.find((each) => each === shown) ?? wearer?.faces[0];
  return isVoice && face ? { voice, face } : null;
}

export function stateOf(contents: Contents, ends: { voice: Label; face: Label } | null): LinkState {
  if (!ends) return 'unlinked';
  const link = linkOf(contents, ends.voice, ends.face);
  if (link) return link.checked ? 'confirmed' : 'guessed';
  return areApart(contents, ends.voice, ends.face) ? 'rejected' : 'unlinked';
}
