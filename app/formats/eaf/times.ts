import { bisect } from '../../annotation/timeline.ts';
import type { Annotation, Parsed, Tier } from './parse.ts';
import { MILLISECOND } from './schema.ts';
import type { Slot } from './slots.ts';

/** Linguists' deepest hierarchies have about ten levels. */
const DEEPEST = 64;

/** Gives every annotation its times and its parent. Times that the file leaves open are spread evenly, as ELAN shows them. */
export function resolveTimes({ tiers, slots }: Parsed): void {
  const byId = new Map<string, Tier>();
  for (const tier of tiers) {
    const id = tier.attributes.TIER_ID;
    if (byId.size === byId.set(id, tier).size) tier.line.fail(`two tiers are named "${id}"`);
  }
  const depths = new Map(tiers.map((tier) => [tier, depthOf(tier, byId)]));
  for (const tier of tiers.toSorted((first, second) => depths.get(first)! - depths.get(second)!)) {
    const parents = byId.get(tier.attributes.PARENT_REF)?.annotations ?? [];
    const aligned = tier.annotations.filter(({ from }) => from);
    const referring = tier.annotations.filter(({ from }) => !from);
    timeAligned(aligned, slots);
    if (aligned.length > 0 && parents.length > 0) findParents(aligned, parents);
    if (referring.length > 0) timeReferring(referring, parents);
    tier.annotations.length = 0;
    for (const each of aligned.concat(referring)) tier.annotations.push(each);
  }
}

function depthOf(tier: Tier, byId: ReadonlyMap<string, Tier>): number {
  let depth = 0;
  for (let above = tier; above.attributes.PARENT_REF; depth++) {
    const { TIER_ID: id, PARENT_REF: parent } = above.attributes;
    if (depth === DEEPEST) tier.line.fail(`tiers depend on each other in a circle, or more than ${DEEPEST} deep`);
    above = byId.get(parent) ?? above.line.fail(`the tier "${id}" depends on "${parent}", which is not in the file`);
  }
  return depth;
}

function timeAligned(annotations: readonly Annotation[], order: readonly Slot[]): void {
  const declared = (slot: Slot, { line }: Annotation): Slot =>
    slot.untimed === undefined ? line.fail(`the time slot "${slot.id}" is not in the file`) : slot;
  const begins = annotations.map((each) => declared(each.from!, each));
  const ends = annotations.map((each) => declared(each.to!, each));
  if (begins.some(isOpen) || ends.some(isOpen)) estimateChains(begins, ends);
  if (begins.some(isOpen) || ends.some(isOpen)) estimateByOrder(order);
  annotations.forEach((each, n) => {
    const [begin, end] = [begins[n], ends[n]];
    if (begin.untimed || end.untimed) each.untimed = [begin.untimed!, end.untimed!];
    else if (end.time < begin.time) each.line.fail('the annotation ends before it begins');
    each.begin = Math.round(begin.untimed ? Math.min(begin.time, end.time) : begin.time);
    each.end = Math.max(each.begin, Math.round(end.time));
  });
}

function isOpen(slot: Slot): boolean {
  return Number.isNaN(slot.time);
}

/** The time taken for one of `count` slots that have none, between two that have. */
export function estimate(from: number, to: number, index: number, count: number): number {
  return Math.round((from + ((to - from) * (index + 1)) / (count + 1)) / MILLISECOND) * MILLISECOND;
}

function spread(open: readonly Slot[], from: number, to: number): void {
  open.forEach((slot, n) => (slot.time = estimate(from, to, n, open.length)));
}

/** Follows annotations end to begin, from one known time to the next. */
function estimateChains(begins: readonly Slot[], ends: readonly Slot[]): void {
  const next = new Map(begins.map((begin, n) => [begin, ends[n]]));
  begins.forEach((begin, n) => {
    if (isOpen(begin)) return;
    const open: Slot[] = [];
    let slot: Slot | undefined = ends[n];
    while (slot && isOpen(slot)) {
      open.push(slot);
      const passed: Slot = slot;
      slot = next.get(passed);
      next.delete(passed);
    }
    if (slot) spread(open, begin.time, slot.time);
  });
}

/** For slots that no chain reaches, all that is known is their place in the time order. */
function estimateByOrder(order: readonly Slot[]): void {
  let open: Slot[] = [];
  let last = 0;
  for (const slot of order) {
    if (isOpen(slot)) open.push(slot);
    else if (!slot.untimed) {
      spread(open, last, slot.time);
      [open, last] = [[], slot.time];
    }
  }
  spread(open, last, last + (open.length + 1) * 1000 * MILLISECOND);
}

function findParents(annotations: readonly Annotation[], parents: readonly Annotation[]): void {
  const sorted = parents.toSorted((first, second) => first.begin - second.begin || first.end - second.end);
  for (const each of annotations) {
    const parent = sorted[bisect(sorted.length, (index) => sorted[index].begin > each.begin) - 1];
    if (parent && each.end <= parent.end) each.parent = parent;
  }
}

/** The share of a parent's time at which one of its ordered parts begins. */
export function partBegin({ begin, end }: { begin: number; end: number }, index: number, count: number): number {
  return Math.round(begin + ((end - begin) * index) / count);
}

/** Also sorts them, so that the parts of one parent are in their order. */
function timeReferring(annotations: Annotation[], parents: readonly Annotation[]): void {
  const byId = new Map(parents.map((parent) => [parent.id, parent]));
  for (const [id, siblings] of Map.groupBy(annotations.splice(0), ({ reference }) => reference!)) {
    const parent =
      byId.get(id) ?? siblings[0].line.fail(`the annotation refers to "${id}", which is not in its parent tier`);
    inChainOrder(siblings).forEach((each, n) => {
      each.parent = parent;
      each.begin = partBegin(parent, n, siblings.length);
      each.end = partBegin(parent, n + 1, siblings.length);
      annotations.push(each);
    });
  }
}

function inChainOrder(siblings: readonly Annotation[]): readonly Annotation[] {
  if (siblings.length === 1) return siblings;
  const after = new Map(siblings.map((each) => [each.previous, each]));
  const ordered = new Set<Annotation>();
  for (const first of [...siblings.filter(({ previous }) => !previous), ...siblings]) {
    let each: Annotation | undefined = first;
    for (; each && !ordered.has(each); each = after.get(each.id)) ordered.add(each);
  }
  return [...ordered];
}
