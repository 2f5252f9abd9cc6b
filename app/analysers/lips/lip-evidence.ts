import type { Labelled } from '../../annotation/segment.ts';
import { lengthOf, toSeconds } from '../../annotation/time.ts';
import { softmax } from '../../learning/softmax.ts';
import { sum } from '../links/intersection.ts';
import { ANY_FACE, fromStir, scaleFor, type StirScale } from './stir.ts';
import { OFFSETS, type Take } from './takes.ts';

// All evidence is a log-likelihood ratio: for these lips making this sound, against their not making it.

/** What speakers reach, as Fisher's z of the synchrony: when poorly, fairly and well seen. */
const SPEAKING_LEVELS = [0.2, 0.4, 0.7];
/** How a face's takes are shared among those levels. A small or bearded mouth is poorly seen in nearly all of them. */
const LEGIBILITIES = [
  { chance: 0.15, levels: [0.9, 0.1, 0] },
  { chance: 0.85, levels: [0.23, 0.38, 0.39] },
];
const ANY_LEGIBILITY = SPEAKING_LEVELS.map((_, at) =>
  sum(LEGIBILITIES.map(({ chance, levels }) => chance * levels[at])),
);
/** The deviation of that z by chance, over one second. */
const CHANCE = 0.28;
/** How often a take looks like speech when the face is the voice's own, when it is not, and when either may hold. */
export const SHARES = { own: 0.88, other: 0.03, unknown: 0.4 };
/** Seconds. Lips move just before the sound, and most recordings add little to that. */
const USUAL_OFFSET = { mean: 0.02, deviation: 0.1 };
/** The share of faces that keep the offset of the rest. A guest on a link or a clip from elsewhere has its own. */
const SHARED_OFFSET = 0.7;
/** The evidence that sound and picture belong together, below which a recording may be dubbed. */
const LEAST_SYNC = 2;

export interface Judged extends Take {
  /** From this take alone, at the offset that the face's other takes suggest. */
  readonly evidence: number;
}

/** What the lips say about who is speaking. */
export class LipEvidence {
  /** Whether anyone is seen to make the sound. If not, only stillness is evidence. */
  readonly isInSync: boolean;
  readonly takes: readonly Judged[];
  /** For each take, at each offset. */
  readonly #byOffset: ReadonlyMap<Take, readonly number[]>;
  /** For each take, the chance of each offset as the other faces suggest it. */
  readonly #priors = new Map<Take, readonly number[]>();
  /** For each take, all those of its face. */
  readonly #fellows = new Map<Take, readonly Take[]>();

  constructor(takes: readonly Take[], faces: readonly Labelled[]) {
    const judged = takes.map((take) => ({ ...take, evidence: 0 }));
    this.#byOffset = new Map(judged.map((take) => [take, evidenceByOffset(take, ANY_LEGIBILITY, ANY_FACE)]));
    // Dubbed lips move too, so motion alone is no hint of the offset, nor of there being one.
    const hintOf = (take: Take): number[] =>
      this.#byOffset.get(take)!.map((each) => hedged(each - Math.max(0, fromStir(take.stir)), SHARES.unknown));
    const people = [...Map.groupBy(judged, ({ seen }) => faces[seen].label).values()];
    const hints = people.map((own) => added(own.map(hintOf)));
    const usual = chances(OFFSETS.map((offset) => -0.5 * ((offset - USUAL_OFFSET.mean) / USUAL_OFFSET.deviation) ** 2));
    const votes = hints.map((hint) => hint.map((each) => hedged(each, 0.5)));
    const allVotes = added(votes);

    people.forEach((own, person) => {
      const others = chances(allVotes.map((vote, at) => vote - votes[person][at] + Math.log(usual[at])));
      const prior = others.map((chance, at) => SHARED_OFFSET * chance + (1 - SHARED_OFFSET) * usual[at]);
      for (const take of own) {
        const rest = chances(hintOf(take).map((hint, at) => hints[person][at] - hint + Math.log(prior[at])));
        take.evidence = averaged(this.#byOffset.get(take)!, rest);
        this.#priors.set(take, prior);
        this.#fellows.set(take, own);
      }
    });
    const atOwnOffsets = sum(hints.map((hint) => hedged(averaged(hint, usual), 0.5)));
    this.isInSync =
      averaged([averaged(allVotes, usual), atOwnOffsets], [SHARED_OFFSET, 1 - SHARED_OFFSET]) > LEAST_SYNC;
    this.takes = judged;
  }

  /** For some of its takes, all of one face, being that face's own voice. One offset and legibility must serve them all. */
  ownVoice(takes: readonly Judged[]): number {
    if (takes.length === 0) return 0;
    const weigh = (evidence: number): number => hedged(evidence, SHARES.own) - hedged(evidence, SHARES.other);
    if (!this.isInSync) return sum(takes.map(({ stir }) => weigh(Math.min(0, fromStir(stir)))));
    const own = new Set<Take>(takes);
    const scale = scaleFor(this.#fellows.get(takes[0])!.filter((take) => !own.has(take)));
    const given = (levels: readonly number[]): number =>
      averaged(
        added(takes.map((take) => evidenceByOffset(take, levels, scale).map(weigh))),
        this.#priors.get(takes[0])!,
      );
    return averaged(
      LEGIBILITIES.map(({ levels }) => given(levels)),
      LEGIBILITIES.map(({ chance }) => chance),
    );
  }
}

function evidenceByOffset(take: Take, levels: readonly number[], scale: StirScale): number[] {
  const precision = toSeconds(lengthOf(take)) / CHANCE ** 2;

  return take.synchronies.map((synchrony) => {
    const z = Math.atanh(0.99 * synchrony);
    return (
      fromStir(take.stir, scale) +
      averaged(
        SPEAKING_LEVELS.map((level) => precision * level * (z - level / 2)),
        levels,
      )
    );
  });
}

/** Evidence that applies with only this chance. */
export function hedged(evidence: number, chance: number): number {
  return averaged([evidence, 0], [chance, 1 - chance]);
}

/** Evidence under one of several cases, each with its chance. */
function averaged(evidences: readonly number[], weights: readonly number[]): number {
  const greatest = Math.max(...evidences);
  return (
    greatest + Math.log(sum(evidences.map((each, at) => weights[at] * Math.exp(each - greatest))) + Number.MIN_VALUE)
  );
}

function chances(logWeights: readonly number[]): number[] {
  return [...softmax(Float64Array.from(logWeights))];
}

function added(rows: readonly (readonly number[])[]): number[] {
  return OFFSETS.map((_, at) => rows.reduce((total, row) => total + row[at], 0));
}
