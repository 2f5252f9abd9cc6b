import { byTime, type Micros, overlap, type Span } from '../../annotation/time.ts';
import { bisect } from '../../annotation/timeline.ts';
import { layersOf } from '../layers.ts';
import { type Piece, type PlannedTier, slotAt, type TimeSlot } from './piece.ts';
import { isSymbolic, type Stereotype } from './schema.ts';
import { estimate, partBegin } from './times.ts';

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

/** A part that has left its parent's chain of slots would have nothing to place it, so it is given its times. */
export function withOwnSlots(pieces: Piece[]): Piece[] {
  for (const each of pieces) {
    const slot = (side: 0 | 1): TimeSlot => ({ ...slotAt(each, side), ...(each.kept?.parent && { untimed: false }) });
    each.slots = [slot(0), slot(1)];
  }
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
  const between = tiles
    .slice(1)
    .map((next, n) => ({ time: next.begin, untimed: slotAt(tiles[n], 1).untimed && slotAt(next, 0).untimed }));
  const slots = [parent.slots![0], ...pinned(between, parent), parent.slots![1]];
  tiles.forEach((each, n) => (each.slots = [slots[n], slots[n + 1]]));
  return tiles;
}

/** A reader spreads slots with no time evenly. Where an edit has left them uneven, they are given the times that they show. */
function pinned(slots: readonly TimeSlot[], within: Span): TimeSlot[] {
  const result = [...slots];
  for (let first = 0, after = 0; first < slots.length; first = ++after) {
    while (slots[after]?.untimed) after++;
    const [from, to] = [slots[first - 1]?.time ?? within.begin, slots[after]?.time ?? within.end];
    const run = slots.slice(first, after);
    if (run.every(({ time }, n) => time === estimate(from, to, n, run.length))) continue;
    run.forEach(({ time }, n) => (result[first + n] = { time, untimed: false }));
  }
  return result;
}
