import { timelineOf, type Contents } from '../annotation/contents.ts';
import type { Label, Track } from '../annotation/track.ts';
import { mergeGreedily } from '../learning/merge-greedily.ts';
import { softmax } from '../learning/softmax.ts';
import { areApart } from './cast.ts';
import type { Group, Grouper } from './groups.ts';
import { leaningOf } from './lessons.ts';
import { bundleOf, Odds, type Bundle } from './odds.ts';
import { joined, partsOf, type Part } from './parts.ts';
import { combined } from './profiles.ts';

/** Log odds for the label that a group has already. */
const STAYING = 1.6;
/** Log odds from which two parts are joined without asking. */
const SURE = 2;
/** Log odds for following the label that a person gave to another segment of the same mode. */
const CERTAIN = 100;
/** The least doubt in a mode that differs from the rest of its label, for the odds are too sure where the signal is poor. */
const LEAST_DOUBT = 0.08;
/** Log odds between regrouping's two ends. */
const RANGE = 20;

/** Someone whom the machine believes to be in the track. Without a label, they are hidden in another's. */
export interface Identity extends Part {
  /** The first gives the label. */
  readonly parts: readonly Part[];
}

/** Who some segments may be. */
export interface Belief {
  readonly bundle: Bundle;
  /** With whom they are now placed. */
  readonly identity: Identity;
  /** Who else they may be, the likeliest first. */
  readonly rivals: readonly { readonly identity: Identity; readonly chance: number }[];
  /** The chance that they are placed wrongly: with a rival, or as someone new. */
  readonly doubt: number;
}

export interface Beliefs {
  /** Of each identity as a whole, the surest first: whether it is one of those before. */
  readonly wholes: readonly Belief[];
  /** Of each part that has joined an identity, and each unchecked group that has joined a part: whether it belongs. */
  readonly pieces: readonly Belief[];
}

/** Takes each label apart where it does not hold together, and joins the parts that surely do. */
export function believe(contents: Contents, track: Track, grouper: Grouper): Beliefs {
  const { groups, odds } = weigh(contents, track, grouper);
  const parts = partsOf(contents, track, groups, (group, core) => odds.of(group, core) + STAYING > 0);
  const leaning = leaningOf(contents, parts, odds);
  const oddsOf = rulingOn(contents, odds, leaning);
  // Two people may dress alike, so outfits follow only a person's own example.
  const identities = gather(parts, oddsOf, track.role === 'costumes' ? CERTAIN / 2 : SURE);

  const beliefIn = (bundle: Part, identity: Identity, others: readonly Identity[], own: number | null): Belief => {
    const chances = softmax(Float64Array.of(...others.map((other) => oddsOf(bundle, other)), own ?? -Infinity, 0));
    const rivals = others.map((other, index) => ({ identity: other, chance: chances[index] }));
    rivals.sort((first, second) => second.chance - first.chance);
    return { bundle, identity, rivals, doubt: 1 - chances.at(own === null ? -1 : -2)! };
  };
  const pieceOf = (piece: Part, identity: Identity): Belief => {
    const rest = identity.groups.filter((group) => !piece.groups.includes(group));
    const home = { ...identity, ...bundleOf(rest, combined([identity.profile], piece.profile)) };
    const isAtHome = rest.some(({ label }) => label === piece.groups[0].label);
    const others = identities.filter((other) => other !== identity);
    const belief = beliefIn(piece, identity, others, oddsOf(piece, home) + (isAtHome ? STAYING : 0));
    const [{ witness, mode, label }] = piece.groups;
    const isUntried = isAtHome && witness === null && mode.cluster === label;
    return isUntried ? { ...belief, doubt: Math.max(LEAST_DOUBT, belief.doubt) } : belief;
  };
  return {
    wholes: identities.map((identity, index) => beliefIn(identity, identity, identities.slice(0, index), null)),
    pieces: identities.flatMap((identity) =>
      [...identity.parts.slice(1), ...identity.parts.flatMap(followersIn)].map((piece) => pieceOf(piece, identity)),
    ),
  };
}

/** The time that is expected to be under the wrong label. */
export function secondsWrong({ wholes, pieces }: Beliefs): number {
  const doubts = new Map<Group, number>();
  for (const { bundle, doubt } of pieces)
    for (const group of bundle.groups) doubts.set(group, Math.max(doubt, doubts.get(group) ?? 0));
  let wrong = 0;
  for (const { identity, doubt } of wholes) {
    for (const group of identity.groups) {
      const belongs = 1 - (doubts.get(group) ?? 0);
      wrong += group.seconds * (group.label === identity.label?.text ? 1 - belongs * (1 - doubt) : belongs);
    }
  }
  return wrong;
}

/** The people that there would be if the labels of unchecked segments meant nothing: few at 0, and many at 1. */
export function identitiesAt(contents: Contents, track: Track, grouper: Grouper, fineness: number): Identity[] {
  const { groups, odds } = weigh(contents, track, grouper);
  const parts = partsOf(contents, track, groups, () => false);
  return gather(parts, rulingOn(contents, odds, 0), RANGE * (fineness - 0.5));
}

function weigh(contents: Contents, track: Track, grouper: Grouper): { groups: readonly Group[]; odds: Odds } {
  const timeline = timelineOf(contents, track.id);
  const groups = grouper.groupsOf(timeline);
  return { groups, odds: new Odds(timeline, groups, grouper.likeness) };
}

/** The odds, under what a person has said. */
function rulingOn(contents: Contents, odds: Odds, leaning: number): (one: Part, other: Part) => number {
  const ruled = contents.labels.filter(({ apart }) => apart);
  const labelsIn = (part: Part | Identity): Label[] =>
    ('parts' in part ? part.parts : [part]).flatMap(({ label }) => label ?? []);
  const follows = (one: Part, other: Part): boolean =>
    !one.isFixed && other.isFixed && one.groups.some(({ witness }) => witness === other.label?.text);
  return (one, other) => {
    if (follows(one, other) || follows(other, one)) return CERTAIN;
    const isApart =
      ruled.length > 0 &&
      labelsIn(one).some((label) =>
        labelsIn(other).some((each) => (label.apart || each.apart) && areApart(contents, label, each)),
      );
    return isApart ? -Infinity : odds.of(one, other) + leaning;
  };
}

/** Those that are fixed first, then those with a label, and the larger before the smaller. */
function bySureness(first: Part, second: Part): number {
  return (
    Number(second.isFixed) - Number(first.isFixed) ||
    Number(!first.label) - Number(!second.label) ||
    second.seconds - first.seconds
  );
}

function gather(parts: readonly Part[], oddsOf: (one: Part, other: Part) => number, least: number): Identity[] {
  const linkage = {
    cost: (one: Identity, other: Identity): number => (one.isFixed && other.isFixed ? Infinity : -oddsOf(one, other)),
    join(one: Identity, other: Identity): Identity {
      const [first, second] = [one, other].sort(bySureness);
      return { ...first, ...joined(first, second), parts: [...first.parts, ...second.parts] };
    },
  };
  const alone = parts.map((part) => ({ ...part, parts: [part] }));
  return mergeGreedily(alone, linkage, { cost: -least }).sort(bySureness);
}

function followersIn({ groups }: Part): Part[] {
  return groups
    .slice(1)
    .flatMap((group) => (group.checked ? [] : { ...bundleOf([group]), label: undefined, isFixed: false }));
}
