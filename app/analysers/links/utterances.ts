import type { Labelled } from '../../annotation/segment.ts';
import { lengthOf, overlap } from '../../annotation/time.ts';
import type { Finding } from '../findings.ts';
import { hedged, type LipEvidence } from '../lips/lip-evidence.ts';
import { sum } from './intersection.ts';
import { overlaps } from './overlaps.ts';

/** Log odds that being in view adds to a face, and the bounds on one segment, since lips may be hidden or mislead. */
const SEGMENT = { inView: 0.5, least: -2, most: 6 };
/** What a face needs to be taken for the speaker: from the segment, and from all of that voice. */
const PLAIN = { segment: 1.5, voice: 0.5 };
/** A segment that shares more than this of its time with another voice leaves open whose words the lips make. */
const MOST_OVERLAP = 0.3;
/** The share of a voice's segments that a face in view seems to speak when it owns a part of them, and by chance. */
const SHARES = { part: 0.4, chance: 0.05 };

/** A segment of speech, and what the picture says of it. */
export interface Utterance {
  readonly segment: Finding;
  readonly isOverlapped: boolean;
  /** By face label: the log-likelihood ratio for that face speaking it. */
  readonly lips: ReadonlyMap<string, number>;
  /** The face that is plainly seen to speak it, if any is. */
  readonly speaker: string | null;
}

export function utterancesOf(
  voices: readonly Finding[],
  faces: readonly Labelled[],
  { takes }: LipEvidence,
): Utterance[] {
  const overlapped = new Set<Finding>();
  for (const [segment, met] of overlaps(voices, voices)) {
    const shared = sum(met.map((other) => (other === segment ? 0 : overlap(segment, other))));
    if (shared > MOST_OVERLAP * lengthOf(segment)) overlapped.add(segment);
  }
  const takesOf = Map.groupBy(takes, ({ heard }) => voices[heard]);
  const watched = voices.map((segment) => {
    const isOverlapped = overlapped.has(segment);
    const byFace = Map.groupBy((isOverlapped ? null : takesOf.get(segment)) ?? [], ({ seen }) => faces[seen].label);
    const lips = new Map<string, number>();
    for (const [face, own] of byFace) {
      lips.set(
        face,
        Math.min(SEGMENT.most, Math.max(SEGMENT.least, SEGMENT.inView + sum(own.map(({ evidence }) => evidence)))),
      );
    }
    return { segment, isOverlapped, lips };
  });

  // Over an hour, any listener's lips meet the sound now and then. A face must do so more often than that.
  const credit = new Map(
    Array.from(
      Map.groupBy(watched, ({ segment }) => segment.label),
      ([label, own]) => [
        label,
        totalsOf(own, (evidence) => hedged(evidence, SHARES.part) - hedged(evidence, SHARES.chance)),
      ],
    ),
  );
  return watched.map((each) => {
    const credible = [...each.lips].filter(([face]) => credit.get(each.segment.label)!.get(face)! > PLAIN.voice);
    return { ...each, speaker: strongest(credible, PLAIN.segment).face };
  });
}

/** Each face's evidence, added up. */
export function totalsOf(
  items: readonly Pick<Utterance, 'lips'>[],
  weigh: (evidence: number) => number = (evidence) => evidence,
): Map<string, number> {
  const totals = new Map<string, number>();
  for (const { lips } of items)
    for (const [face, evidence] of lips) totals.set(face, (totals.get(face) ?? 0) + weigh(evidence));
  return totals;
}

/** The face of greatest evidence above `least`, and its lead over that. */
export function strongest(lips: Iterable<[string, number]>, least: number): { face: string | null; lead: number } {
  let best = { face: null as string | null, lead: 0 };
  for (const [face, evidence] of lips) if (evidence - least > best.lead) best = { face, lead: evidence - least };
  return best;
}
