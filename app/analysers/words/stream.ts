import { fitLda } from '../../learning/discriminant.ts';
import { emissions, fitStateMixtures } from '../../learning/hmm.ts';
import type { Mixture } from '../../learning/mixture.ts';
import { project, type Projection } from '../../learning/pca.ts';
import { fitPerceptron, logPosteriors, type Perceptron, type PerceptronTraining } from '../../learning/perceptron.ts';
import { shuffled, type Random } from '../../learning/random.ts';
import { pickColumns, pickRows, type Rows } from '../../signal/rows.ts';

/** The discriminants that the network is given, and the first of them that the mixtures are. */
const DISCRIMINANTS = 100;
export const MIXTURE_WIDTH = 32;
const COMPONENTS = 2;
/** More rows than this change the discriminants little. */
const MOST_DISCRIMINATED = 30_000;
const MOST_PASSES = 4;

const MIXTURE_COLUMNS = Array.from({ length: MIXTURE_WIDTH }, (_, column) => column);

/** How the states of the words sound, or how they look. */
export interface Stream {
  readonly discriminants: Projection;
  /** For the coupled HMM. */
  readonly mixtures: readonly Mixture[];
  /** For the articulatory network, with each state's share of what it was taught. */
  readonly network: Perceptron;
  readonly priors: Float32Array;
}

export interface Lessons {
  readonly rows: Rows;
  readonly states: readonly number[];
}

/** Of the network. Its inputs' noise is in deviations within a state. */
export interface Training extends Pick<PerceptronTraining, 'units' | 'noise'> {
  readonly mostUpdates: number;
}

export function fitStream(
  { rows, states }: Lessons,
  count: number,
  { units, noise, mostUpdates }: Training,
  random: Random,
): Stream {
  const some = shuffled(states.keys(), random).slice(0, MOST_DISCRIMINATED);
  const discriminants = fitLda(
    pickRows(rows, some),
    some.map((row) => states[row]),
    DISCRIMINANTS,
  );
  const projected = project(discriminants, rows);
  const order = new Int32Array(Math.min(mostUpdates, MOST_PASSES * states.length));
  for (let at = 0; at < order.length; at += states.length)
    order.set(shuffled(states.keys(), random).slice(0, order.length - at), at);
  const counts = new Float32Array(count).fill(1);
  for (const state of states) counts[state]++;
  return {
    discriminants,
    mixtures: fitStateMixtures(pickColumns(projected, MIXTURE_COLUMNS), states, count, COMPONENTS),
    network: fitPerceptron(projected, states, { classes: count, units, order, noise, random }),
    priors: counts.map((each) => each / (states.length + count)),
  };
}

/** For each step and state: its log likelihood by the mixtures, and its log chance by the network. */
export interface Evidence {
  readonly likelihoods: Rows;
  readonly chances: Rows;
  readonly priors: Float32Array;
}

export function evidenceOf({ discriminants, mixtures, network, priors }: Stream, rows: Rows): Evidence {
  const projected = project(discriminants, rows);
  const likelihoods = emissions(mixtures, pickColumns(projected, MIXTURE_COLUMNS));
  return { likelihoods, chances: logPosteriors(network, projected), priors };
}
