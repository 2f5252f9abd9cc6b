import type { Segment } from '../annotation/segment.ts';
import type { Timeline } from '../annotation/timeline.ts';
import { gatherRound } from '../learning/spherical-means.ts';
import { dot, type WeightedVector } from '../learning/vectors.ts';
import { EvidenceIndex, secondsOf } from './evidence.ts';
import { pooled, type Likeness } from './likeness.ts';
import { findModes, type Mode, type Modes, type Point } from './modes.ts';
import type { TrackEvidence } from './reviewing.ts';

export interface Member extends Point {
  readonly segment: Segment;
}

/** Segments of one mode that have one label, and are all checked or all unchecked. They stay or move together. */
export interface Group {
  readonly label: string;
  readonly checked: boolean;
  readonly mode: Mode;
  readonly members: readonly Member[];
  readonly seconds: number;
  /** The same object for as long as the same findings are in the group. */
  readonly look: WeightedVector;
}

/** A track's evidence, and what has been worked out from it. */
export class Grouper {
  readonly evidence: TrackEvidence;
  readonly index: EvidenceIndex;
  #modes: Modes | undefined;
  #looks = new Map<string, WeightedVector>();
  readonly #groups = new WeakMap<Timeline, readonly Group[]>();
  readonly #likenesses = new WeakMap<WeightedVector, WeakMap<WeightedVector, number>>();

  constructor(evidence: TrackEvidence) {
    this.evidence = evidence;
    this.index = new EvidenceIndex(evidence);
  }

  get likeness(): Likeness {
    return this.#found.likeness;
  }

  get #found(): Modes {
    return (this.#modes ??= findModes(this.evidence));
  }

  /** The likeness of two looks or modes, which is remembered. */
  compare(one: WeightedVector, other: WeightedVector): number {
    let known = this.#likenesses.get(one);
    if (!known) this.#likenesses.set(one, (known = new WeakMap()));
    let likeness = known.get(other);
    if (likeness === undefined) known.set(other, (likeness = this.likeness.of(one, other)));
    return likeness;
  }

  /** Segments without an embedding are in no group. */
  groupsOf(timeline: Timeline): readonly Group[] {
    const known = this.#groups.get(timeline);
    if (known) return known;
    const { pointOf, modeOf } = this.#found;
    const members = timeline.segments.flatMap((segment) => {
      const point = pointOf.get(this.index.rowOf(segment) ?? -1);
      return point ? { row: point.row, vector: point.vector, weight: point.weight, segment } : [];
    });
    const earlier = this.#looks;
    this.#looks = new Map();
    const groups = [...Map.groupBy(members, ({ row }) => modeOf.get(row)!)].flatMap(([mode, own]) =>
      partsOf(own).map((part): Group => {
        const rows = part.map(({ row }) => row).join();
        const look = earlier.get(rows) ?? pooled(part);
        this.#looks.set(rows, look);
        const { label, checked } = part[0].segment;
        const seconds = part.reduce((sum, { segment }) => sum + secondsOf(segment), 0);
        return { label, checked, mode, members: part, seconds, look };
      }),
    );
    this.#groups.set(timeline, groups);
    return groups;
  }
}

/** Where a person has found several people in one mode, the rest of it is shared among them. */
function partsOf(members: readonly Member[]): Member[][] {
  const byLabel = (checked: boolean): Member[][] => [
    ...Map.groupBy(
      members.filter(({ segment }) => segment.checked === checked),
      ({ segment }) => segment.label,
    ).values(),
  ];
  const [witnesses, open] = [byLabel(true), byLabel(false)];
  if (witnesses.length < 2) return [...witnesses, ...open];
  const seeds = witnesses.map((each) => pooled(each).vector);
  return [...witnesses, ...open.flatMap((each) => gatherRound(each, seeds).filter((part) => part.length > 0))];
}

/** The members that stand best for a group, first: typical of it, and long enough to judge by. */
export function byTypicality({ members, look }: Pick<Group, 'members' | 'look'>): Segment[] {
  return members
    .map(({ segment, vector, weight }) => ({ segment, worth: (1 + dot(vector, look.vector)) * weight ** 0.25 }))
    .sort((first, second) => second.worth - first.worth)
    .map(({ segment }) => segment);
}
