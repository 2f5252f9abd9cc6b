import { span } from '../../annotation/time.ts';
import { rowCount, type Rows } from '../../signal/rows.ts';
import type { Proposal } from '../../teaching/subject.ts';
import { articulations, ARTICULATORS } from './articulators.ts';
import { clearnessOf, loudnessOf } from './hearing.ts';
import type { WordModel } from './model.ts';
import { isSeenAt, lipRows, soundRows, STEP, type Passage } from './passage.ts';
import { search, searchOf, type Search, type Searched } from './search.ts';
import { evidenceOf, type Evidence } from './stream.ts';

/** Steps overlap in what they describe, so their evidence counts for less against the grammar's. */
const [MIXTURE_SCALE, NETWORK_SCALE] = [0.2, 0.8];
/** The sound's share of the evidence rises evenly between these, as its vowels stand more decibels above its pauses. */
const DROWNED = { clearness: 3, share: 0.2 };
const CLEAR = { clearness: 20, share: 0.75 };
/** Below the first clearness nothing is heard at all, and above the second there is no noise to allow for. */
const [FLAT, QUIET_ROOM] = [1, 30];
/** The log cost of each step in which an articulator is apart from the tongue. */
const ASYNCHRONY = 3;

/** The votes of the articulatory network and of the coupled HMM, which is wrong more often. */
const SAYS = [0.65, 0.35];

export const METHODS = ['coupled HMM', 'articulatory network', 'combination'] as const;
export type Method = (typeof METHODS)[number];

/** What one sense says of a passage, and how much that counts at each step. */
interface Witness extends Evidence {
  /** Which of the coupled HMM's two chains is its own. */
  readonly chain: number;
  readonly weights: Float32Array;
}

/** Reads passages with one model. */
export class Reader {
  readonly #model: WordModel;
  readonly #coupled: Search;
  readonly #articulated: Search;
  /** For each articulator, its target in each state. */
  readonly #targets: readonly number[][];

  constructor(model: WordModel) {
    this.#model = model;
    this.#coupled = searchOf(model, ({ phones }) =>
      phones.flatMap((_, heard) =>
        [heard, heard - 1, heard + 1].flatMap((seen) => (seen in phones ? [[heard, seen]] : [])),
      ),
    );
    this.#articulated = searchOf(model, ({ phones }) => articulations(phones));
    const phones = [null, ...model.words.flatMap((word) => word.phones)];
    this.#targets = ARTICULATORS.map(({ targetOf }) => phones.map(targetOf));
  }

  /** The words by each method, timed from the passage's start. Its vowels are taken to be at least `leastLoud`. */
  read(passage: Passage, leastLoud: number = 0): Record<Method, Proposal[]> {
    const witnesses = this.#witnesses(passage, leastLoud);
    if (witnesses.length === 0) return { 'coupled HMM': [], 'articulatory network': [], combination: [] };
    const count = this.#model.words.length;
    const coupled = search(this.#coupled, this.#coupledEmissions(witnesses, passage.steps), count);
    const articulated = search(this.#articulated, this.#articulatedEmissions(witnesses, passage.steps), count);
    return {
      'coupled HMM': this.#vote([coupled]),
      'articulatory network': this.#vote([articulated]),
      combination: this.#vote([articulated, coupled]),
    };
  }

  #witnesses({ energies, mouths, steps }: Passage, leastLoud: number): Witness[] {
    const { sound, noisySound, lips } = this.#model;
    const loud = energies ? Math.max(leastLoud, loudnessOf(energies)) : 0;
    const clearness = energies ? clearnessOf(energies, loud) : 0;
    const sounds = energies && clearness > FLAT ? soundRows(energies, steps, loud) : null;
    const share = sounds ? soundShare(clearness) : 0;
    const seen = new Float32Array(steps).map((_, step) => (lips && mouths && isSeenAt(mouths, step) ? 1 - share : 0));
    const heard = seen.map((weight) => 1 - weight);
    return [
      sounds && { ...evidenceOf(clearness > QUIET_ROOM ? sound : noisySound, sounds), chain: 0, weights: heard },
      lips && mouths && { ...evidenceOf(lips, lipRows(mouths, steps, lips.features)), chain: 1, weights: seen },
    ].filter((witness) => witness !== null);
  }

  #coupledEmissions(witnesses: readonly Witness[], steps: number): Rows {
    const { places } = this.#coupled;
    const data = new Float32Array(steps * places.length);
    for (const { likelihoods, chain, weights } of witnesses) {
      const states = Int32Array.from(places, (place) => place[chain]);
      for (let step = 0, at = 0; step < steps; step++) {
        const [weight, row] = [MIXTURE_SCALE * weights[step], step * likelihoods.width];
        for (let place = 0; place < states.length; place++)
          data[at++] += weight * likelihoods.data[row + states[place]];
      }
    }
    return { data, width: places.length };
  }

  /** The evidence for the tongue's state, with that for each articulator's usual target exchanged for its actual one. */
  #articulatedEmissions(witnesses: readonly Witness[], steps: number): Rows {
    const { places } = this.#articulated;
    const data = new Float32Array(steps * places.length);
    for (const witness of witnesses) {
      const { chances, priors, weights } = witness;
      const logPriors = priors.map(Math.log);
      const byTarget = this.#targets.map((targets, at) => targetEvidence(witness, targets, ARTICULATORS[at].targets));
      for (let step = 0, at = 0; step < steps; step++) {
        for (const place of places) {
          const tongue = place[0];
          let evidence = chances.data[step * chances.width + tongue] - logPriors[tongue];
          for (let other = 0; other < byTarget.length; other++) {
            if (place[other + 1] === tongue) continue;
            const [{ data: own, width }, targets] = [byTarget[other], this.#targets[other]];
            evidence +=
              own[step * width + targets[place[other + 1]]] - own[step * width + targets[tongue]] - ASYNCHRONY;
          }
          data[at++] += NETWORK_SCALE * weights[step] * evidence;
        }
      }
    }
    return { data, width: places.length };
  }

  /** Each word of the first voter becomes the one that all give most chance over its time, or is dropped for a pause. */
  #vote(voters: readonly Searched[]): Proposal[] {
    return voters[0].readings.flatMap(({ word, from, to }) => {
      const { width } = voters[0].chances;
      const votes = new Float32Array(width);
      voters.forEach(({ chances }, voter) => {
        const say = voters.length > 1 ? SAYS[voter] : 1;
        for (let at = from * width; at < to * width; at++) votes[at % width] += say * chances.data[at];
      });
      const winner = voters.length > 1 ? votes.indexOf(Math.max(...votes)) - 1 : word;
      const confidence = votes[winner + 1] / (to - from);
      return winner < 0 ? [] : { ...span(from * STEP, to * STEP), label: this.#model.words[winner].label, confidence };
    });
  }
}

function soundShare(clearness: number): number {
  const way = (clearness - DROWNED.clearness) / (CLEAR.clearness - DROWNED.clearness);
  return DROWNED.share + Math.max(0, Math.min(1, way)) * (CLEAR.share - DROWNED.share);
}

/** For each step and target, the log of how much likelier the network finds it than it is at large. */
function targetEvidence({ chances, priors }: Evidence, targets: readonly number[], width: number): Rows {
  const usual = new Float32Array(width);
  priors.forEach((prior, state) => (usual[targets[state]] += prior));
  const data = new Float32Array(rowCount(chances) * width);
  for (let at = 0, row = 0; row < data.length; row += width) {
    for (let state = 0; state < targets.length; state++) data[row + targets[state]] += Math.exp(chances.data[at++]);
  }
  return { data: data.map((chance, at) => Math.log(chance / usual[at % width] + Number.EPSILON)), width };
}
