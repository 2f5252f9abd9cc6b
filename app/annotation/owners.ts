import { vocabularyOf, type Contents } from './contents.ts';
import type { Id } from './id.ts';
import { mainTrack } from './main-track.ts';
import type { Label } from './track.ts';

export const PART_ROLES = ['voices', 'faces', 'costumes', 'people'] as const;

/**
 * The labels of the main tracks in the order of their roles, by whom they stand for: a person or, failing that, a text.
 * Labels belong together if they have one person or, as in tracks made by hand, the same text. Analysis cannot give a
 * person to a label that someone imported or made, so a link also joins a voice with no face to a face with no voice.
 */
export function labelsByOwner(contents: Contents): Map<Id | string, Label[]> {
  const parts = PART_ROLES.map((role) => vocabularyOf(contents, mainTrack(contents.tracks, role)?.id ?? -1));
  const labels = parts.flat();
  const personOfText = new Map(labels.flatMap(({ text, personId }) => (personId === null ? [] : [[text, personId]])));
  const ownerOf = ({ text, personId }: Label): Id | string => personId ?? personOfText.get(text) ?? text;

  const [voices, faces] = parts.map((own) => new Map(own.map((label) => [label.text, ownerOf(label)])));
  const [heard, seen] = [new Set(voices.values()), new Set(faces.values())];
  const joined = new Map<Id | string, Id | string>();
  for (const link of contents.links) {
    const [voice, face] = [voices.get(link.voice), faces.get(link.face)];
    if (voice !== undefined && face !== undefined && !seen.has(voice) && !heard.has(face) && !joined.has(voice))
      joined.set(voice, face);
  }
  const groups = Map.groupBy(labels, (label) => joined.get(ownerOf(label)) ?? ownerOf(label));
  return new Map(
    Array.from(groups, ([key, own]) => [own.find(({ personId }) => personId !== null)?.personId ?? key, own]),
  );
}
