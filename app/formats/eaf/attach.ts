import { byTime, type Micros, overlap, type Span } from '../../annotation/time.ts';
import { bisect } from '../../annotation/timeline.ts';
import { layersOf } from '../layers.ts';
import { type Piece, type PlannedTier, slotAt } from './piece.ts';
import { isSymbolic, type Stereotype } from './schema.ts';
import { partBegin } from './times.ts';

export interface Attached {
  /** The annotations under each annotation of the parent track, as ELAN's constraint has them. */
  readonly under: ReadonlyMap<Piece, Piece[]>;
  /** Those that no parent can hold. */
  readonly loose: Piece[];
}

/** Finds each piece of a dependent track its parent: the one that it was imported with, or else the one at its time. */
export function attach(pieces: readonly Piece[], stereotype: Stereotype, tiers: readonly PlannedTier[]): Attached {
  const symbolic = isSymbolic(stereotype);
  const rows = tiers.map((tier) => tier.pieces.filter((each) => each.segment && (symbolic || each.slots)));
  const byId = Map.groupBy(rows.flat(), ({ kept }) => kept && `${kept.source} ${kept.id}`);
  for (const row of rows) if (symbolic) row.sort((first, second) => byTime(first.own, second.own));
  const spanOf = (piece: Piece): Span => (symbolic ? piece.own : piece);

  const parentOf = (piece: Piece): Piece | undefined => {
    const { begin, end } = spanOf(piece);
    const middle = (begin + end) / 2;
    const holds = (parent: Piece): boolean =>
      symbolic ? parent.own.begin <= middle && middle <= parent.own.end : parent.begin <= begin && end <= parent.end;
    // A parent that was split or copied has left its id on several.
    const heirs = byId.get(piece.kept?.parent && `${piece.kept.source} ${piece.kept.parent}`) ?? [];
    const heir = piece.kept?.parent ? closest(heirs, piece) : undefined;
    if (heir && (holds(heir) || (piece.unmoved && symbolic))) return heir;
    if (heir && piece.unmoved && stereotype === 'Time_Subdivision' && heirs.length === 1 && overlap(heir, piece) > 0)
      return heir;
    const near = rows.flatMap((row) => row[bisect(row.length, (index) => spanOf(row[index]).begin > middle) - 1] ?? []);
    return closest(near.filter(holds), piece);
  };

  const under = new Map<Piece, Piece[]>();
  const loose: Piece[][] = [];
  for (const [parent, children] of Map.groupBy(pieces, parentOf)) {
    if (!parent) {
      loose.push(children);
      continue;
    }
    const [held, ...rest] = fitting(parent, children, stereotype);
    under.set(
      parent,
      symbolic ? shareOut(parent, held) : stereotype === 'Included_In' ? withOwnSlots(held) : tile(parent, held),
    );
    loose.push(rest.flat());
  }
  return { under, loose: loose.flat().sort(byTime) };
}

function closest(candidates: readonly Piece[], { own }: Piece): Piece | undefined {
  const shared = (each: Piece): number => Math.min(each.own.end, own.end) - Math.max(each.own.begin, own.begin);
  return candidates.reduce<Piece | undefined>(
    (best, each) => (!best || shared(each) > shared(best) ? each : best),
    undefined,
  );
}

/** The children that the parent can hold, followed by groups of those that it cannot. */
function fitting(parent: Piece, children: Piece[], stereotype: Stereotype): Piece[][] {
  if (stereotype === 'Symbolic_Subdivision') return [children.sort((first, second) => byTime(first.own, second.own))];
  if (stereotype !== 'Symbolic_Association') return layersOf(children);
  const original = children.filter(({ kept }) => kept?.parent !== undefined && kept.parent === parent.kept?.id);
  const chosen = closest(original.length > 0 ? original : children, parent)!;
  return [[chosen], children.filter((each) => each !== chosen)];
}

function shareOut(parent: Piece, children: Piece[]): Piece[] {
  children.forEach((each, n) => {
    each.begin = partBegin(parent, n, children.length) as Micros;
    each.end = partBegin(parent, n + 1, children.length) as Micros;
    each.parent = parent;
    each.previous = children[n - 1];
  });
  return children;
}

export function withOwnSlots(pieces: Piece[]): Piece[] {
  for (const each of pieces) each.slots = [slotAt(each, 0), slotAt(each, 1)];
  return pieces;
}

/** A time subdivision runs from its parent's first slot to its last, and neighbours share the slot between them. */
function tile(parent: Piece, children: readonly Piece[]): Piece[] {
  const tiles: Piece[] = [];
  const fillTo = (end: Micros): void => {
    const begin = tiles.at(-1)?.end ?? parent.begin;
    if (begin < end) tiles.push({ begin, end, segment: null, own: { begin, end }, unmoved: false });
  };
  for (const each of children) {
    each.begin = Math.max(each.begin, parent.begin) as Micros;
    each.end = Math.min(each.end, parent.end) as Micros;
    fillTo(each.begin);
    tiles.push(each);
  }
  fillTo(parent.end);
  let slot = parent.slots![0];
  tiles.forEach((each, n) => {
    const next = tiles[n + 1];
    const end = next
      ? { time: each.end, untimed: slotAt(each, 1).untimed && slotAt(next, 0).untimed }
      : parent.slots![1];
    each.slots = [slot, end];
    slot = end;
  });
  return tiles;
}
