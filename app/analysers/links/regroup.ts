import { fromSeconds, overlap, totalLength } from '../../annotation/time.ts';
import { mergeGreedily } from '../../learning/merge-greedily.ts';
import { softmax } from '../../learning/softmax.ts';
import type { Finding } from '../findings.ts';
import { cosineOf, cosineWith, type Likeness, type Pool, poolOf, weightOf } from './likeness.ts';
import { overlaps } from './overlaps.ts';
import type { Trust } from './trust.ts';
import { strongest, totalsOf, type Utterance } from './utterances.ts';

/** Log odds: for parts of one of the engine's voices being one, for a segment staying, and against a speaker having a face. */
const PRIOR = { kin: 2, stay: 0.5, face: 1.5 };
const ROUNDS = 3;
/** Speakers who are heard together for longer than this, plus this share of the lesser one's speech, are two. */
const AT_ONCE = { time: fromSeconds(0.5), share: 0.03 };

/** Utterances that are taken for one person's. */
interface Speaker {
  readonly utterances: readonly Utterance[];
  readonly pool: Pool;
  /** The engine's labels among them. */
  readonly labels: ReadonlySet<string>;
  readonly lips: ReadonlyMap<string, number>;
  /** The face that best accounts for them, if any does, and by how much. */
  readonly face: string | null;
  readonly lead: number;
}

/** With the log-likelihood ratio for one voice that a cosine gives in this recording. */
interface Ear extends Trust {
  bySound(cosine: number): number;
}

/** Whose a segment is, and the chance of that. */
export interface Verdict {
  readonly segment: Finding;
  readonly speaker: number;
  readonly chance: number;
}

/**
 * Groups speech afresh by sound and lips together. Each voice is parted by the faces that are seen to speak it. Then, in
 * turns, parts are merged and single utterances moved, wherever the evidence gains by it.
 */
export function regroup(utterances: readonly Utterance[], likeness: Likeness, trust: Trust): Verdict[] {
  const ear: Ear = { ...trust, bySound: (cosine) => trust.slope * (likeness(cosine) - trust.even) };
  const linkage = {
    cost(first: Speaker, second: Speaker): number {
      const gain = mergingGain(first, second, ear);
      return gain > 0 && areAtOnce(first, second) ? Infinity : -gain;
    },
    join: (first: Speaker, second: Speaker): Speaker => speakerOf([...first.utterances, ...second.utterances]),
  };
  let groups = Map.groupBy(utterances, ({ segment, speaker }) => JSON.stringify([segment.label, speaker])).values();
  let verdicts: (Verdict & { utterance: Utterance })[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const speakers = mergeGreedily(Array.from(groups, speakerOf), linkage, { cost: 0 });
    verdicts = speakers.flatMap((home) =>
      home.utterances.map((utterance) => {
        const chances = softmax(
          Float64Array.from(speakers, (speaker) => fitOf(utterance, speaker, speaker === home, ear)),
        );
        const chance = Math.max(...chances);
        return { utterance, segment: utterance.segment, speaker: chances.indexOf(chance), chance };
      }),
    );
    groups = Map.groupBy(verdicts, ({ speaker }) => speaker)
      .values()
      .map((own) => own.map(({ utterance }) => utterance));
  }
  return verdicts;
}

function speakerOf(utterances: readonly Utterance[]): Speaker {
  const segments = utterances.map(({ segment }) => segment);
  const lips = totalsOf(utterances);
  const labels = new Set(segments.map(({ label }) => label));
  return { utterances, pool: poolOf(segments), labels, lips, ...strongest(lips, PRIOR.face) };
}

function mergingGain(first: Speaker, second: Speaker, { bySound, oneFace, stranger }: Ear): number {
  const areKin = !first.labels.isDisjointFrom(second.labels);
  // Where no face speaks, the picture knows nothing that the engine did not.
  if (!areKin && first.face === null && second.face === null) return -Infinity;
  const shareFace = first.face !== null && first.face === second.face;
  // One face has one voice, so apart they could not both keep it.
  const apart = shareFace ? Math.max(first.lead, second.lead) : first.lead + second.lead;
  const together = strongest(totalsOf([first, second]), PRIOR.face).lead;
  return (
    bySound(cosineOf(first.pool, second.pool)) +
    together -
    apart +
    (areKin ? PRIOR.kin : shareFace ? oneFace : stranger)
  );
}

function fitOf(
  { segment, lips, isOverlapped }: Utterance,
  speaker: Speaker,
  isHome: boolean,
  { bySound, stranger }: Ear,
): number {
  const isKin = speaker.labels.has(segment.label);
  if (!isHome && (isOverlapped || (!isKin && speaker.face === null && lips.size === 0))) return -Infinity;
  const cosine = cosineWith(segment, speaker.pool, isHome);
  const seen = speaker.face === null ? 0 : (lips.get(speaker.face) ?? 0);
  const prior = isHome ? PRIOR.stay : isKin || seen > 0 ? 0 : stranger;
  return (cosine === null ? 0 : weightOf(segment) * bySound(cosine)) + seen + prior;
}

function areAtOnce(...speakers: [Speaker, Speaker]): boolean {
  const [first, second] = speakers.map(({ utterances }) => utterances.map(({ segment }) => segment));
  let shared = 0;
  for (const [segment, met] of overlaps(first, second)) for (const other of met) shared += overlap(segment, other);
  return shared > AT_ONCE.time + AT_ONCE.share * Math.min(totalLength(first), totalLength(second));
}
