import { parse, win32 } from 'node:path';
import { unescape } from 'node:querystring';
import type { Role } from '#app/annotation/track.ts';
import { uniqueName } from '#app/annotation/unique-name.ts';
import { Failure } from '#app/failure.ts';
import { listed } from '#app/formats/choose.ts';
import type { FileRecording, FileTrack } from '#app/formats/format.ts';
import { MEDIA_EXTENSIONS } from './media-files.ts';

const ROLE = /^(voices|shots|faces|costumes|people)(-\d+)?$/;
const CURVES = /^\.(valence|arousal|affect)\b/;

export interface Naming {
  /** Names the recording of a file that has one. Chooses among those of a file that has several. */
  readonly recording?: string;
  /** The same, for tracks. */
  readonly track?: string;
  /** Tiers that each hold one person's speech. They become one voices track, labelled by their names. */
  readonly speakerTiers?: readonly string[];
  /** Where a file goes that names no recording, and is not named after one. */
  readonly fallbackRecording?: string;
}

/** Gives each recording and track of a file a name. `known` are the ids that the project already has. */
export function named(
  all: readonly FileRecording[],
  file: string,
  naming: Naming,
  known: readonly string[] = [],
): FileRecording[] {
  const findKnown = finder(known);
  // Exports are called "quiz.voices.csv".
  const { name: stem } = parse(file);
  const { name: head, ext: tail } = parse(stem);
  const isCompound =
    !findKnown(stem) && tail !== '' && (ROLE.test(tail.slice(1)) || CURVES.test(tail) || findKnown(head) !== undefined);
  const byFileName = findKnown(isCompound ? head : stem) ?? naming.fallbackRecording ?? (isCompound ? head : stem);

  const taken = new Set<string>();
  let recordings = all.map((recording) => {
    const stated = recording.id || (recording.media ? stemOf(mediaPath(recording.media.path)) : '');
    const id = uniqueName(stated ? (findKnown(stated) ?? stated) : byFileName, (each) => taken.has(each));
    taken.add(id);
    const tracks = namedTracks(recording.tracks, isCompound ? tail.slice(1) : '');
    return { ...recording, id, tracks: naming.speakerTiers ? [asVoices(tracks, naming.speakerTiers, file)] : tracks };
  });

  const { recording: id, track: name } = naming;
  if (id === '' || name?.trim() === '') throw new Failure(`${file} cannot be given an empty name.`);
  if (id !== undefined && recordings.length === 1) recordings = [{ ...recordings[0], id }];
  else if (id !== undefined && recordings.length > 1) {
    recordings = recordings.filter((recording) => recording.id === id);
    if (recordings.length === 0) throw new Failure(`${file} has no recording named "${id}", only ${listed(taken)}.`);
  }
  if (name === undefined) return recordings;

  const names = new Set(recordings.flatMap(({ tracks }) => tracks.map((track) => track.name)));
  if (names.size > 1 && !names.has(name))
    throw new Failure(`${file} has no track named "${name}", only ${listed(names)}.`);
  return recordings.flatMap((recording) => {
    const chosen = recording.tracks.filter((track) => names.size === 1 || track.name === name);
    const tracks = chosen.map((track) => ({ ...track, name, role: roleNamed(name) ?? track.role }));
    return tracks.length > 0 ? { ...recording, tracks, links: [] } : [];
  });
}

/** A path as a file gives it, which may be a URL, or from another system. */
export function mediaPath(stated: string): string {
  if (!/^(\w{2,}:\/|file:)|%[\da-f]{2}/i.test(stated)) return stated;
  const path = stated.replace(/^file:(\/\/)?(\/(?=[a-z]:))?/i, '').replace(/^(https?:[^?#]*).*/is, '$1');
  return unescape(path);
}

function asVoices(tracks: readonly FileTrack[], tiers: readonly string[], file: string): FileTrack {
  const segments = [...new Set(tiers)].flatMap((label) => {
    const tier = tracks.find(({ name }) => name === label);
    if (!tier)
      throw new Failure(`${file} has no tier named "${label}", only ${listed(tracks.map(({ name }) => name))}.`);
    return tier.segments.map(({ begin, end, label: words }) => ({ begin, end, label, note: words }));
  });
  return { name: 'voices', role: 'voices', segments };
}

function stemOf(path: string): string {
  return win32.parse(path).name;
}

function roleNamed(name: string): Role | undefined {
  return ROLE.exec(name)?.[1] as Role | undefined;
}

function namedTracks(tracks: readonly FileTrack[], fromFileName: string): FileTrack[] {
  const taken = new Set<string>();
  return tracks.map((track) => {
    const name = uniqueName(track.name.trim() || fromFileName || (track.role ?? 'labels'), (each) => taken.has(each));
    taken.add(name);
    return { ...track, name, role: (track.name.trim() && track.role) || (roleNamed(name) ?? track.role) };
  });
}

/** Finds an id as other tools spell it too: with underscores for spaces, or as its media file. */
function finder(known: readonly string[]): (stated: string) => string | undefined {
  const spelling = (id: string): string => id.normalize().replace(/\s+/g, '_');
  const [exact, bySpelling] = [new Set(known), Map.groupBy(known, spelling)];
  return (stated) => {
    if (exact.has(stated)) return stated;
    const isMedia = MEDIA_EXTENSIONS.includes(win32.extname(stated).slice(1).toLowerCase());
    const id = isMedia ? stemOf(stated) : stated;
    const alike = bySpelling.get(spelling(id));
    return alike?.length === 1 ? alike[0] : isMedia ? id : undefined;
  };
}
