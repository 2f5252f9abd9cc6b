import type { Piece } from './curve.ts';
import type { Change, Row, Table } from './edit.ts';
import type { Id } from './id.ts';
import type { Annotations } from './recording.ts';
import type { Segment } from './segment.ts';
import { Timeline } from './timeline.ts';
import type { Label, Track } from './track.ts';

/** A recording's annotations, arranged for drawing and editing. What an edit does not touch keeps its identity. */
export interface Contents extends Omit<Annotations, 'segments' | 'pieces'> {
  readonly timelines: ReadonlyMap<Id, Timeline>;
  readonly drawings: ReadonlyMap<Id, Drawing>;
}

/** The pieces of one curve, by the index of their first value. */
export type Drawing = ReadonlyMap<number, Piece>;

const NO_DRAWING: Drawing = new Map();

export const NO_CONTENTS: Contents = {
  tracks: [],
  labels: [],
  links: [],
  people: [],
  timelines: new Map(),
  drawings: new Map(),
};

export function contentsOf({ segments, pieces = [], ...rest }: Annotations): Contents {
  const timelines = new Map<Id, Timeline>();
  for (const [trackId, own] of Map.groupBy(segments, byTrack)) timelines.set(trackId, Timeline.of(own));
  const drawings = redrawn(NO_CONTENTS.drawings, { removed: [], added: pieces });
  return { ...rest, tracks: rest.tracks.toSorted(byPosition), timelines, drawings };
}

export function timelineOf(contents: Contents, trackId: Id): Timeline {
  return contents.timelines.get(trackId) ?? Timeline.EMPTY;
}

export function piecesOf(contents: Contents, trackId: Id): Drawing {
  return contents.drawings.get(trackId) ?? NO_DRAWING;
}

export function trackOf(contents: Contents, trackId: Id | null): Track | undefined {
  return contents.tracks.find(({ id }) => id === trackId);
}

export function vocabularyOf(contents: Contents, trackId: Id): Label[] {
  return contents.labels.filter((label) => label.trackId === trackId);
}

export function labelOf(contents: Contents, trackId: Id, text: string): Label | undefined {
  return contents.labels.find((label) => label.trackId === trackId && label.text === text);
}

export function applyChanges(contents: Contents, changes: readonly Change[]): Contents {
  const { removed, added } = netEffect(changes, 'segments');
  const [removedFrom, addedTo] = [Map.groupBy(removed, byTrack), Map.groupBy(added, byTrack)];
  const timelines = new Map(contents.timelines);
  for (const trackId of new Set([...removedFrom.keys(), ...addedTo.keys()])) {
    const timeline = timelineOf(contents, trackId).with(removedFrom.get(trackId) ?? [], addedTo.get(trackId) ?? []);
    if (timeline.segments.length > 0) timelines.set(trackId, timeline);
    else timelines.delete(trackId);
  }
  return {
    tracks: applyTo(contents.tracks, netEffect(changes, 'tracks'), byPosition),
    labels: applyTo(contents.labels, netEffect(changes, 'labels'), byId),
    links: applyTo(contents.links, netEffect(changes, 'links'), byId),
    people: applyTo(contents.people, netEffect(changes, 'people'), byId),
    timelines,
    drawings: redrawn(contents.drawings, netEffect(changes, 'pieces')),
  };
}

function redrawn(drawings: Contents['drawings'], { removed, added }: Effect<Piece>): Contents['drawings'] {
  if (removed.length + added.length === 0) return drawings;
  const trackIds = new Set([...removed, ...added].map(byTrack));
  const touched = new Map(Array.from(trackIds, (id) => [id, new Map(drawings.get(id))]));
  for (const { trackId, first } of removed) touched.get(trackId)!.delete(first);
  for (const piece of added) touched.get(piece.trackId)!.set(piece.first, piece);
  return new Map([...new Map([...drawings, ...touched])].filter(([, { size }]) => size > 0));
}

interface Effect<T> {
  readonly removed: readonly T[];
  readonly added: readonly T[];
}

/** The rows of a table that the changes take away, as they first were, and those they leave, as they last are. */
export function netEffect<T extends Table>(changes: readonly Change[], table: T): Effect<Row<T>> {
  const removed: Row<Table>[] = [];
  const latest = new Map<Id, Row<Table> | null>();
  for (const { table: changed, before, after } of changes) {
    const id = (before ?? after)?.id;
    if (changed !== table || id === undefined) continue;
    if (before && !latest.has(id)) removed.push(before);
    latest.set(id, after);
  }
  return { removed, added: [...latest.values()].filter((row) => row !== null) } as Effect<Row<Table>> as Effect<Row<T>>;
}

function applyTo<T extends { id: Id }>(
  rows: readonly T[],
  { removed, added }: Effect<T>,
  order: (first: T, second: T) => number,
): readonly T[] {
  if (removed.length + added.length === 0) return rows;
  const gone = new Set(removed.map(({ id }) => id));
  return [...rows.filter(({ id }) => !gone.has(id)), ...added].sort(order);
}

function byTrack({ trackId }: Segment | Piece): Id {
  return trackId;
}

function byId(first: { id: Id }, second: { id: Id }): number {
  return first.id - second.id;
}

function byPosition(first: Track, second: Track): number {
  return first.position - second.position || byId(first, second);
}
