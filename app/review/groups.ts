import type { Segment } from '../annotation/segment.ts';
import type { Timeline } from '../annotation/timeline.ts';
import { gatherRound } from '../learning/spherical-means.ts';
import { dot, type WeightedVector } from '../learning/vectors.ts';
import type { EvidenceIndex } from './evidence.ts';
import { secondsOf } from './seconds.ts';
import { pooled, type Likeness } from './likeness.ts';
import type { Mode } from './modes.ts';
import { Surroundings, type Profile } from './profiles.ts';

export interface Member extends WeightedVector {
  readonly row: number;
  readonly segment: Segment;
}

/** Segments of one mode that have one label, and are all checked or all unchecked. They stay or move together. */
export interface Group {
  readonly label: string;
  readonly checked: boolean;
  /** The label of the nearest checked segments of its mode, if there are any. */
  readonly witness: string | null;
  readonly mode: Mode;
  readonly members: readonly Member[];
  readonly seconds: number;
  readonly profile: Profile;
}

/** Sorts a track's segments, as they are at any moment, by the modes of its first pass. */
export class Grouper {
  readonly likeness: Likeness;
  readonly #evidence: EvidenceIndex;
  readonly #surroundings: Surroundings;
  readonly #groups = new WeakMap<Timeline, readonly Group[]>();
  /** By their rows. An edit changes few of them. */
  #profiles = new Map<string, Profile>();

  constructor(evidence: EvidenceIndex, company?: EvidenceIndex, outfits?: EvidenceIndex) {
    const [own, others, worn] = [evidence, company, outfits].map((each) => [...(each?.modes.pointOf.values() ?? [])]);
    this.likeness = evidence.modes.likeness;
    this.#evidence = evidence;
    this.#surroundings = new Surroundings(own, others, worn);
  }

  /** Segments without an embedding are in no group. */
  groupsOf(timeline: Timeline): readonly Group[] {
    const known = this.#groups.get(timeline);
    if (known) return known;
    const { pointOf, modeOf } = this.#evidence.modes;
    const members = timeline.segments.flatMap((segment) => {
      const point = pointOf.get(this.#evidence.rowOf(segment) ?? -1);
      return point && segment.end > segment.begin
        ? { row: point.row, vector: point.vector, weight: point.weight, segment }
        : [];
    });
    const earlier = this.#profiles;
    this.#profiles = new Map();
    const groups = [...Map.groupBy(members, ({ row }) => modeOf.get(row)!)].flatMap(([mode, own]) =>
      divide(own).map(({ witness, part }): Group => {
        const rows = part.map(({ row }) => row).join();
        const profile = earlier.get(rows) ?? this.#surroundings.profileOf(part);
        this.#profiles.set(rows, profile);
        const { label, checked } = part[0].segment;
        const seconds = part.reduce((sum, { segment }) => sum + secondsOf(segment), 0);
        return { label, checked, witness, mode, members: part, seconds, profile };
      }),
    );
    this.#groups.set(timeline, groups);
    return groups;
  }
}

/** Where a person has found several people in one mode, the rest of it is shared among them. */
function divide(members: readonly Member[]): { witness: string | null; part: Member[] }[] {
  const byLabel = (some: readonly Member[]): Member[][] => [
    ...Map.groupBy(some, ({ segment }) => segment.label).values(),
  ];
  const [checked, open] = [true, false].map((state) => members.filter(({ segment }) => segment.checked === state));
  const witnesses = byLabel(checked.filter(({ segment }) => segment.label !== ''));
  // A piece cut from a finding has the embedding of the whole, which says nothing of who is in the other pieces.
  const cut = new Set(checked.map(({ row }) => row));
  const seeds = witnesses.map((each) => pooled(each).vector);
  const free = open.filter(({ row }) => !cut.has(row));
  const shares = seeds.length > 1 ? gatherRound(free, seeds) : [free];
  return [
    ...[...byLabel(checked), ...byLabel(open.filter(({ row }) => cut.has(row)))].map((part) => ({
      witness: part[0].segment.label,
      part,
    })),
    ...shares.flatMap((share, index) =>
      byLabel(share).map((part) => ({ witness: witnesses.at(index)?.[0].segment.label ?? null, part })),
    ),
  ];
}

/** The members that stand best for a group, first: typical of it, and long enough to judge by. */
export function byTypicality({ members, profile: { look } }: Group): Segment[] {
  return members
    .map(({ segment, vector, weight }) => ({
      segment,
      worth: (1 + dot(vector, look.total) / (look.length || 1)) * weight ** 0.25,
    }))
    .sort((first, second) => second.worth - first.worth)
    .map(({ segment }) => segment);
}
