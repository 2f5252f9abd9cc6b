import { netEffect, timelineOf, type Contents } from '../../annotation/contents.ts';
import { changed, type Change } from '../../annotation/edit.ts';
import { SHORTEST } from '../../annotation/segment-edits.ts';
import type { Segment } from '../../annotation/segment.ts';
import { lengthOf, span, type Span } from '../../annotation/time.ts';
import type { Track } from '../../annotation/track.ts';
import type { KeptAnnotation, KeptTier } from './kept.ts';
import { parentTracks } from './parent-tracks.ts';
import { isSymbolic, type Stereotype } from './schema.ts';

type Shift = readonly [before: Segment, after: Span];

/** The further changes by which the annotations of dependent tiers go with a parent that is moved or resized, as in ELAN. */
export function followParents(contents: Contents, changes: readonly Change[]): Change[] {
  const tiers = new Map(contents.tracks.map((track) => [track, tierOf(track)]));
  const parents = parentTracks(tiers);
  if (parents.size === 0) return [];
  const { removed, added } = netEffect(changes, 'segments');
  const successors = new Map(added.map((segment) => [segment.id, segment]));
  // Splitting and joining change a parent's times too, but what is said stays where it is.
  if (removed.length !== added.length || removed.some(({ id }) => !successors.has(id))) return [];

  const following: Change[] = [];
  const follow = ([parent, to]: Shift): void => {
    if (parent.begin === to.begin && parent.end === to.end) return;
    for (const [track, above] of parents) {
      if (above.id !== parent.trackId || track.locked) continue;
      for (const child of childrenOf(contents, parent, track)) {
        const place = placeOf(child, [parent, to], tiers.get(track)!.stereotype!);
        if (successors.has(child.id) || (place.begin === child.begin && place.end === child.end)) continue;
        successors.set(child.id, child);
        following.push(changed('segments', child, { ...place, ...carried(child, place) }));
        follow([child, place]);
      }
    }
  };
  for (const segment of removed) follow([segment, successors.get(segment.id)!]);
  return following;
}

/** This runs on every edit, so it does not check the whole document that a track keeps. */
function tierOf({ extra }: Track): KeptTier | undefined {
  const tier = extra?.eaf as KeptTier | undefined;
  return tier?.attributes && Array.isArray(tier.aliases ?? []) ? tier : undefined;
}

function kept({ extra }: Segment): Partial<KeptAnnotation> {
  return (extra?.eaf as KeptAnnotation | undefined) ?? {};
}

/** Nobody has placed a child that is only carried along, so its slots that had no time still need none. */
function carried(child: Segment, { begin, end }: Span): Partial<Segment> {
  const own = kept(child);
  const isUnmoved = own.span?.[0] === child.begin && own.span[1] === child.end;
  return isUnmoved ? { extra: { ...child.extra, eaf: { ...own, span: [begin, end] } } } : {};
}

/** What lies within a parent, unless it came with another that holds it too. */
function childrenOf(contents: Contents, parent: Segment, track: Track): Segment[] {
  const holds = (outer: Span, inner: Span): boolean => outer.begin <= inner.begin && inner.end <= outer.end;
  const rivals = timelineOf(contents, parent.trackId)
    .touching(parent)
    .filter((each) => kept(each).id !== undefined && kept(each).id !== kept(parent).id);
  return timelineOf(contents, track.id)
    .touching(parent)
    .filter((child) => holds(parent, child))
    .filter((child) => !rivals.some((rival) => kept(rival).id === kept(child).parent && holds(rival, child)));
}

function placeOf(child: Span, [from, to]: Shift, stereotype: Stereotype): Span {
  if (lengthOf(from) === lengthOf(to) || isSymbolic(stereotype)) {
    const scale = lengthOf(from) > 0 ? lengthOf(to) / lengthOf(from) : 0;
    const moved = (time: number): number => Math.round(to.begin + (time - from.begin) * scale);
    return span(moved(child.begin), child.end === from.end ? to.end : moved(child.end));
  }
  const unmoved = span(child.begin, child.end);
  if (stereotype !== 'Time_Subdivision') return unmoved;
  const place = span(child.begin === from.begin ? to.begin : child.begin, child.end === from.end ? to.end : child.end);
  return lengthOf(place) >= SHORTEST ? place : unmoved;
}
