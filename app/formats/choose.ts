import { mainTrack } from '../annotation/main-track.ts';
import { byTime } from '../annotation/time.ts';
import { Failure } from '../failure.ts';
import type { FileRecording, FileTrack, Format, Reading } from './format.ts';

const OMISSIONS = { note: 'notes', boxes: 'boxes' };

/** A few names, for a sentence. */
export function listed(names: Iterable<string>, most: number = 8): string {
  const all = [...new Set(names)];
  return all.slice(0, most).join(', ') + (all.length > most ? ` and ${all.length - most} more` : '');
}

/** What a format is given to write, and what that leaves out. `source` names the project or file in a Failure. */
export function chooseFor(
  format: Format,
  all: readonly FileRecording[],
  name: string | undefined,
  source: string,
): Reading {
  const tracks = all.flatMap((recording) => recording.tracks).filter((each) => (name ?? each.name) === each.name);
  const curves = tracks.filter(({ curve }) => curve).map((track) => track.name);
  const { holdsCurves } = format;
  if (holdsCurves === 'only' && curves.length === 0 && tracks.length > 0)
    throw new Failure(name === undefined ? `${source} has no curves.` : `"${name}" in ${source} is not a curve.`);
  if (holdsCurves === 'beside' || curves.length === 0) return chooseTracks(format, all, name, source);
  if (!holdsCurves && curves.length === tracks.length)
    throw new Failure(`${format.name} cannot hold a curve, such as "${curves[0]}": choose CSV or Castline JSON.`);

  const takesCurves = holdsCurves === 'only' || (holdsCurves && tracks.every(({ segments }) => segments.length === 0));
  const kept = all.map((recording) => ({
    ...recording,
    tracks: recording.tracks.filter(({ curve }) => Boolean(curve) === Boolean(takesCurves)),
  }));
  const { recordings, notes } = chooseTracks(format, kept, name, source);
  const left = `The curves ${listed(curves)} are left out: export each by itself, or all with --format curves.`;
  return { recordings, notes: takesCurves ? notes : [...notes, left] };
}

function chooseTracks(
  format: Format,
  all: readonly FileRecording[],
  name: string | undefined,
  source: string,
): Reading {
  const place = all.length === 1 ? `"${all[0].id}" in ${source}` : source;
  const names = listed(all.flatMap(({ tracks }) => tracks.map((track) => track.name)));
  const takesAll = name === undefined && format.holdsTracks;
  const wanted = name ?? format.defaultRole ?? 'voices';
  const rules: ((tracks: readonly FileTrack[]) => readonly FileTrack[])[] =
    name === undefined ? defaultRules(format, all) : [(tracks) => tracks.filter((track) => track.name === name)];
  const rule = rules.find((each) => all.some(({ tracks }) => each(tracks).length > 0));
  if (!rule && !(takesAll && all.length > 0)) {
    if (names === '') throw new Failure(`${place} has no tracks.`);
    const advice =
      name === undefined
        ? `: ${format.name} holds one track, so choose it with --track${wanted === 'voices' ? ', or convert with --speaker-tiers if each is a speaker' : ''}`
        : '';
    throw new Failure(`${place} has no track named "${wanted}", only ${names}${advice}.`);
  }

  const chosen = all.map((recording) => ({
    ...recording,
    links: takesAll ? recording.links : [],
    tracks: (rule?.(recording.tracks) ?? []).map((track) => ({ ...track, segments: track.segments.toSorted(byTime) })),
  }));
  const recordings = chosen.filter(({ tracks }) => takesAll || tracks.length > 0);
  if (!format.holdsRecordings && recordings.length > 1) {
    const ids = listed(recordings.map(({ id }) => id));
    throw new Failure(
      `${source} has several recordings, and a file of ${format.name} holds one: choose among ${ids} with --recording.`,
    );
  }

  const notes = chosen.flatMap(({ id, tracks }) =>
    takesAll || tracks.length > 0 ? [] : `"${id}" has no track named "${wanted}", and is left out.`,
  );
  const written = recordings.flatMap(({ tracks }) => tracks);
  const others = all.flatMap(({ tracks }) => tracks.filter((track) => !rule?.(tracks).includes(track)));
  if (name === undefined && others.length > 0) {
    notes.push(
      `${format.name} cannot keep tracks apart, so it has ${listed(written.map((track) => track.name))} and not ${listed(others.map((track) => track.name))}.`,
    );
  }
  const lost = format.omits?.filter((field) =>
    written.some(({ segments }) => segments.some((segment) => segment[field])),
  );
  if (lost?.length) {
    notes.push(
      `There is no place in ${format.name} for ${lost.map((field) => OMISSIONS[field]).join(' or ')}, which are left out.`,
    );
  }
  return { recordings, notes };
}

/** The first that finds a track in any recording applies to them all, so that one file never mixes voices and shots. */
function defaultRules(
  format: Format,
  all: readonly FileRecording[],
): ((tracks: readonly FileTrack[]) => readonly FileTrack[])[] {
  if (format.holdsTracks) return [(tracks) => tracks];
  const isFilled = ({ segments }: FileTrack): boolean => segments.length > 0;
  const filled = new Set(all.flatMap(({ tracks }) => tracks.filter(isFilled).map(({ name }) => name)));
  return [
    (tracks) => format.defaultTracks?.(tracks) ?? [],
    (tracks) => [mainTrack(tracks, format.defaultRole ?? 'voices') ?? []].flat(),
    (tracks) => (filled.size === 1 ? tracks.filter(isFilled) : []),
    (tracks) => (filled.size === 0 ? tracks.slice(0, 1) : []),
  ];
}
