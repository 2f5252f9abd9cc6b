import { Failure } from '../failure.ts';
import { piecesOf, timelineOf, trackOf, vocabularyOf, type Contents } from './contents.ts';
import { added, changed, removed, type Change } from './edit.ts';
import { newId } from './id.ts';
import { addLabels } from './label-edits.ts';
import type { Track } from './track.ts';
import { uniqueName } from './unique-name.ts';

export type TrackPlan = Pick<Track, 'recordingId' | 'name' | 'role' | 'layout' | 'origin'> &
  Partial<Pick<Track, 'curve'>>;

export function freeTrackName(contents: Contents, name: string): string {
  return uniqueName(name, (each) => contents.tracks.some((track) => track.name === each));
}

/** A track to go below the others. */
export function newTrack(contents: Contents, plan: TrackPlan): Track {
  const position = (contents.tracks.at(-1)?.position ?? -1) + 1;
  const name = checkedName(contents, plan.name);
  return { hidden: false, locked: false, closed: false, curve: null, ...plan, id: newId(), name, position };
}

export function renameTrack(contents: Contents, track: Track, name: string): Change[] {
  return name.trim() === track.name ? [] : [changed('tracks', track, { name: checkedName(contents, name) })];
}

function checkedName(contents: Contents, typed: string): string {
  const name = typed.trim();
  if (name === '') throw new Failure('A track needs a name.');
  if (contents.tracks.some((track) => track.name === name)) throw new Failure(`There is already a track “${name}”.`);
  return name;
}

export function copyTrack(contents: Contents, track: Track, plan: Pick<Track, 'name' | 'origin'>): Change[] {
  const copy = { ...newTrack(contents, { ...track, ...plan }), hidden: false, locked: false };
  const owned = <T>(row: T): T => ({ ...row, id: newId(), trackId: copy.id });
  return [
    added('tracks', copy),
    ...vocabularyOf(contents, track.id).map((label) => added('labels', owned(label))),
    ...timelineOf(contents, track.id).segments.map((segment) => added('segments', owned(segment))),
    ...Array.from(piecesOf(contents, track.id).values(), (piece) => added('pieces', owned(piece))),
  ];
}

export function removeTrack(contents: Contents, track: Track): Change[] {
  return [
    ...timelineOf(contents, track.id).segments.map((segment) => removed('segments', segment)),
    ...vocabularyOf(contents, track.id).map((label) => removed('labels', label)),
    ...Array.from(piecesOf(contents, track.id).values(), (piece) => removed('pieces', piece)),
    removed('tracks', track),
  ];
}

/** Puts a track at an index among all the tracks. */
export function moveTrack(contents: Contents, track: Track, index: number): Change[] {
  const order = contents.tracks.filter(({ id }) => id !== track.id).toSpliced(Math.max(0, index), 0, track);
  if (order.every((each, place) => each.id === contents.tracks[place].id)) return [];
  return order.flatMap((each, position) => (each.position === position ? [] : changed('tracks', each, { position })));
}

/** Closing a vocabulary first enters the labels in use, so that the track obeys it from the start. */
export function setClosed(contents: Contents, track: Track, closed: boolean): Change[] {
  const used = closed ? timelineOf(contents, track.id).segments.flatMap(({ label }) => label || []) : [];
  return [...addLabels(contents, track, used), changed('tracks', track, { closed })];
}

/** Throws if the changes would alter the segments, labels or curve of a locked track, or remove it. */
export function respectLocks(contents: Contents, changes: readonly Change[]): void {
  for (const { table, before, after } of changes) {
    const trackId =
      table === 'segments' || table === 'labels' || table === 'pieces'
        ? (before ?? after)?.trackId
        : table === 'tracks' && !after && before?.id;
    const isRecolouring = table === 'labels' && before?.text === after?.text;
    const track = typeof trackId === 'number' && !isRecolouring && trackOf(contents, trackId);
    if (track) refuseIfLocked(track);
  }
}

export function refuseIfLocked({ locked, name }: Track): void {
  if (locked) throw new Failure(`The track “${name}” is locked. Unlock it to change it.`);
}
