import { timelineOf, vocabularyOf, type Contents } from '../annotation/contents.ts';
import type { Segment } from '../annotation/segment.ts';
import type { Timeline } from '../annotation/timeline.ts';
import type { Label, Track } from '../annotation/track.ts';
import { softmax } from '../learning/softmax.ts';
import { areApart } from './cast.ts';
import type { Group, Grouper } from './groups.ts';
import { isPinned } from './moves.ts';

/** The likeness at which two groups are as likely one person as two, before any answer. */
const USUAL_BAR = 0.6;
/** Log odds for each unit of likeness above the bar, between two clear groups. */
const SLOPE = 14;
/** Log odds for the label that a group has already. */
const STAYING = 3;
/** Log odds for the label that a person gave to another segment of the same mode. */
const WITNESSED = 8;
/** Log odds against, for being heard or seen at the same time. */
const TOGETHER = 8;

/** Someone whom the machine believes to be in the track. */
export interface Identity {
  /** Undefined for someone who is hidden in another's label. */
  readonly label: Label | undefined;
  /** The surest first. */
  readonly groups: Group[];
}

export interface Belief {
  readonly group: Group;
  /** The likeliest first. What is left of 1 is the chance of someone else again. */
  readonly chances: readonly { readonly identity: Identity; readonly chance: number }[];
  /** The chance that its label is wrong. */
  readonly doubt: number;
}

/** Two labels that may be one person, although neither can simply be dissolved. */
export interface Twins {
  readonly label: Label;
  readonly other: Label;
  readonly chance: number;
}

export interface Beliefs {
  readonly identities: readonly Identity[];
  /** One for each unchecked group. */
  readonly beliefs: readonly Belief[];
  readonly twins: readonly Twins[];
}

/** Places the groups one by one, the surest first, each with someone already placed or as someone new. */
export function believe(contents: Contents, track: Track, grouper: Grouper, fineness?: number): Beliefs {
  const timeline = timelineOf(contents, track.id);
  const groups = grouper.groupsOf(timeline);
  const labels = new Map(vocabularyOf(contents, track.id).map((label) => [label.text, label]));
  const together = companyOf(timeline, groups);
  const bar = fineness === undefined ? USUAL_BAR : 1.2 * fineness;
  const staying = fineness === undefined ? STAYING : 0;

  const oddsOf = (group: Group, identity: Identity): number => {
    let [best, met] = [-Infinity, 0];
    for (const other of identity.groups) {
      const [one, two] = [group, other].map((each) =>
        each.checked && group.mode !== other.mode ? each.mode : each.look,
      );
      const odds = SLOPE * grouper.likeness.clarity(one, two) * (grouper.compare(one, two) - bar);
      best = Math.max(best, odds + (other.checked && other.mode === group.mode ? WITNESSED : 0));
      met += together.get(group)?.get(other) ?? 0;
    }
    return best - (TOGETHER * met) / Math.sqrt(group.members.length);
  };

  const identities: Identity[] = [];
  /** Where the first group of each label went. */
  const homes = new Map<string, Identity>();
  const found = (group: Group): Identity => {
    const identity = { label: homes.has(group.label) ? undefined : labels.get(group.label), groups: [] };
    identities.push(identity);
    return identity;
  };
  const place = (group: Group, identity: Identity): void => {
    identity.groups.push(group);
    if (!homes.has(group.label) && labels.has(group.label)) homes.set(group.label, identity);
  };

  const sorted = groups.toSorted((first, second) => second.seconds - first.seconds);
  const checked = sorted.filter((group) => group.checked && labels.has(group.label));
  for (const group of checked) place(group, homes.get(group.label) ?? found(group));
  const witnessed = new Set(checked.map(({ mode }) => mode));
  const pinned = new Set([...labels.values()].filter((label) => isPinned(contents, label)).map(({ text }) => text));
  const rank = (group: Group): number => (witnessed.has(group.mode) ? 0 : pinned.has(group.label) ? 1 : 2);
  const open = sorted.filter((group) => !group.checked).sort((first, second) => rank(first) - rank(second));

  const beliefs = open.map((group): Belief => {
    const [home, label] = [homes.get(group.label), labels.get(group.label)];
    const isWitnessed = witnessed.has(group.mode);
    if (!home && pinned.has(group.label) && !isWitnessed) {
      place(group, found(group));
      return { group, chances: [{ identity: identities.at(-1)!, chance: 1 }], doubt: 0 };
    }
    const options = identities.filter(
      (each) => home || isWitnessed || !label || !each.label || !areApart(contents, label, each.label),
    );
    const odds = options.map((each) => oddsOf(group, each) + (each === home ? staying : 0));
    const shares = softmax(Float64Array.of(...odds, 0));
    const chances = options.map((identity, index) => ({ identity, chance: shares[index] }));
    const alone = shares.at(-1)!;
    if (chances.every(({ chance }) => chance < alone)) chances.push({ identity: found(group), chance: alone });
    chances.sort((first, second) => second.chance - first.chance);
    place(group, chances[0].identity);
    const own = chances.find(({ identity }) => label && identity.label === label);
    return { group, chances, doubt: 1 - (own?.chance ?? (home || !label ? 0 : alone)) };
  });

  const fixed = identities.filter(({ label, groups: [first] }) => label && (first.checked || pinned.has(label.text)));
  const twins = fixed.flatMap((one, index) =>
    fixed.slice(0, index).flatMap((other) => {
      if (areApart(contents, one.label!, other.label!)) return [];
      const met = one.groups.some((group) => other.groups.some((each) => together.get(group)?.has(each)));
      const chance = 1 / (1 + Math.exp((met ? TOGETHER : 0) - oddsOf(one.groups[0], other)));
      return { label: one.label!, other: other.label!, chance };
    }),
  );
  return { identities, beliefs, twins };
}

/** How many times each two groups are heard or seen at once. */
function companyOf({ segments }: Timeline, groups: readonly Group[]): Map<Group, Map<Group, number>> {
  const groupOf = new Map<Segment, Group>();
  for (const group of groups) for (const { segment } of group.members) groupOf.set(segment, group);
  const company = new Map(groups.map((group) => [group, new Map<Group, number>()]));
  const meet = (one: Group, other: Group): void => {
    company.get(one)!.set(other, (company.get(one)!.get(other) ?? 0) + 1);
  };
  segments.forEach((segment, index) => {
    const one = groupOf.get(segment);
    for (let next = index + 1; one && segments[next]?.begin < segment.end; next++) {
      const other = groupOf.get(segments[next]);
      if (!other) continue;
      meet(one, other);
      meet(other, one);
    }
  });
  return company;
}
