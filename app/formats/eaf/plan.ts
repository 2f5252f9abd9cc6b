import { byTime } from '../../annotation/time.ts';
import type { FileTrack } from '../format.ts';
import { hasLanes, layersOf } from '../layers.ts';
import { writable } from '../xml.ts';
import { attach, withOwnSlots } from './attach.ts';
import { keptTier } from './kept.ts';
import { parentTracks } from './parent-tracks.ts';
import { type Piece, pieceOf, type PlannedTier, toMillisecond } from './piece.ts';
import { isSymbolic, type Stereotype } from './schema.ts';

/** Arranges tracks as tiers that ELAN's constraints allow, and adds to `notes` what that took. */
export function planTiers(tracks: readonly FileTrack[], notes: string[]): PlannedTier[] {
  const kept = new Map(tracks.map((track) => [track, keptTier(track)]));
  const parents = parentTracks(kept);
  const freeId = tierNamer(tracks);
  const planned = new Map<FileTrack, PlannedTier[]>();

  const plan = (track: FileTrack): PlannedTier[] => {
    if (planned.has(track)) return planned.get(track)!;
    planned.set(track, []);
    const own = kept.get(track);
    const above = parents.has(track) ? plan(parents.get(track)!) : [];
    const tiers: PlannedTier[] = [];
    const add: Add = (pieces, suffix, rest) => {
      const id = freeId(suffix ? `${track.name} (${suffix})` : track.name, tiers.length === 0 && !suffix);
      return tiers[tiers.push({ id, track, kept: own, pieces, ...rest }) - 1];
    };
    const pieces = track.segments.map(pieceOf).sort(byTime);
    if (own?.stereotype && above.length > 0) {
      const home = above.find(({ id }) => id === own.attributes.PARENT_REF) ?? above[0];
      planDependent(pieces, own.stereotype, [...new Set([home, ...above])], add, notes);
    } else {
      if (own?.stereotype)
        notes.push(
          `"${track.name}" is written as an independent tier, because its parent "${own.attributes.PARENT_REF}" is not exported.`,
        );
      planIndependent(pieces, hasLanes(track) && !own?.attributes.PARTICIPANT, add);
      if (tiers.length > 1)
        notes.push(
          `Segments of "${track.name}" overlap, so it is written as ${tiers.length} tiers, which import as one track.`,
        );
    }
    return planned.set(track, tiers).get(track)!;
  };
  return tracks.flatMap(plan);
}

type Add = (
  pieces: Piece[],
  suffix?: string,
  rest?: Pick<PlannedTier, 'parent' | 'stereotype' | 'label'>,
) => PlannedTier;

/** A track's own name is held for its first tier. */
function tierNamer(tracks: readonly FileTrack[]): (wanted: string, isOwn: boolean) => string {
  const held = new Set(tracks.map(({ name }) => name));
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return (wanted, isOwn) => {
    const stem = writable(wanted) || 'default';
    let [id, count] = [stem, counts.get(stem) ?? 1];
    while (taken.has(id) || (held.has(id) && !(isOwn && id === wanted))) id = `${stem}-${++count}`;
    counts.set(stem, count);
    taken.add(id);
    return id;
  };
}

function planIndependent(pieces: Piece[], byLabel: boolean, add: Add): void {
  const layers = layersOf(withOwnSlots(pieces));
  if (layers.length <= 1) return void add(pieces);
  if (!byLabel) return layers.forEach((layer) => add(layer));
  for (const [label, own] of Map.groupBy(pieces, ({ segment }) => segment!.label)) {
    for (const layer of layersOf(own)) add(layer, label || 'no label', { label });
  }
}

function planDependent(
  pieces: Piece[],
  stereotype: Stereotype,
  above: readonly PlannedTier[],
  add: Add,
  notes: string[],
): void {
  const { under, loose } = attach(pieces, stereotype, above);
  const tiers = above.flatMap((parent, n) => {
    const children = parent.pieces.flatMap((each) => under.get(each) ?? []);
    if (n > 0 && children.length === 0) return [];
    // Only a tier with times can be the parent of another.
    const canDepend = isSymbolic(stereotype) || !isSymbolic(parent.stereotype);
    return add(children, undefined, canDepend ? { parent, stereotype } : {});
  });
  const unattached = layersOf(withOwnSlots(loose)).map((layer) => add(layer, 'unattached'));

  const [name, parent] = [`"${tiers[0].track.name}"`, `"${above[0].track.name}"`];
  const held = tiers.flatMap((tier) => tier.pieces);
  const fillers = held.filter(({ segment }) => !segment).length;
  const refitted = held.filter(
    ({ begin, end, own }) =>
      toMillisecond(begin) !== toMillisecond(own.begin) || toMillisecond(end) !== toMillisecond(own.end),
  ).length;
  if (refitted > 0)
    notes.push(`${name} depends on ${parent}, so the times of ${refitted} of its annotations follow their parents'.`);
  if (fillers > 0)
    notes.push(`${name} must cover its parents in ${parent}, so empty annotations fill its gaps (${fillers}).`);
  if ([...held, ...loose].some(({ kept, slots }) => kept?.untimed?.[1] && slots && !slots[1].untimed)) {
    notes.push(
      `Boundaries in ${name} that had no time are given the times that they showed, where ELAN would place them otherwise.`,
    );
  }
  if (tiers.length > 1) notes.push(`${name} follows ${parent} into ${tiers.length} tiers, which import as one track.`);
  if (loose.length > 0) {
    notes.push(
      `No annotation of ${parent} can hold ${loose.length} of those in ${name}, so they keep their times in the independent tier "${unattached[0].id}".`,
    );
  }
}
