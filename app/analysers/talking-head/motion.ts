import { fitStateMixtures } from '../../learning/hmm.ts';
import { fitMixture } from '../../learning/mixture.ts';
import { joinRows, type Rows } from '../../signal/rows.ts';
import { contextsOf, growTree, leafOf, type Context, type Fork, type Tally } from './context-tree.ts';
import { layOut, type Beat } from './script.ts';
import { generate, withDynamics, type Gaussians } from './trajectory.ts';

/** As a share of the column's variance over all steps. */
const VARIANCE_FLOOR = 0.05;
/** A tied state is learnt from at least this many steps. */
const LEAST_STEPS = 20;
/** A state that was always skipped still takes this many steps, so that every word has a length to share out. */
const LEAST_LENGTH = 0.1;

/** Left-to-right HMMs of units in context, with tied states and explicit lengths. */
export interface Motion extends Gaussians {
  readonly tree: readonly Fork[];
  /** The mean steps in each tied state. */
  readonly lengths: Float32Array;
  /** The steps by which each starts later than the sound says. Lips often move before they are heard. */
  readonly delays: Float32Array;
}

/** A sentence as it was said: a beat for each phone and pause, and a row of the mouth's components for each step. */
export interface Performance {
  readonly beats: readonly Beat[];
  readonly trajectory: Rows;
}

/** The tied state of each state in a sentence, and the steps at which they change, as `layOut` gives them. */
export interface Alignment {
  readonly leaves: readonly number[];
  readonly edges: Int32Array;
}

export function pathOf({ leaves, edges }: Alignment): Int32Array {
  const path = new Int32Array(edges.at(-1)!);
  leaves.forEach((leaf, state) => path.fill(leaf, edges[state], edges[state + 1]));
  return path;
}

/** From the times of the beats alone. */
export function heardAlignment({ tree, lengths }: Motion, beats: readonly Beat[]): Alignment {
  const leaves = contextsOf(beats).map((context) => leafOf(tree, context));
  return { leaves, edges: layOut(beats, (state) => lengths[leaves[state]]) };
}

/** A state whose start passes another's is left out. */
export function delayed({ leaves, edges }: Alignment, delay: (state: number) => number): Alignment {
  const moved = edges.slice();
  for (let state = 1; state < leaves.length; state++) {
    moved[state] = Math.min(edges.at(-1)!, Math.max(moved[state - 1], edges[state] + delay(state)));
  }
  return { leaves, edges: moved };
}

export function seenPath({ delays }: Motion, heard: Alignment): Int32Array {
  return pathOf(delayed(heard, (state) => delays[heard.leaves[state]]));
}

export function trajectoryOf(motion: Motion, beats: readonly Beat[]): Rows {
  return generate(motion, seenPath(motion, heardAlignment(motion, beats)));
}

function meanLengths(alignments: readonly Alignment[], count: number): Float32Array {
  const [totals, visits] = [new Float32Array(count), new Float32Array(count)];
  for (const { leaves, edges } of alignments) {
    leaves.forEach((leaf, state) => {
      totals[leaf] += edges[state + 1] - edges[state];
      visits[leaf]++;
    });
  }
  return totals.map((total, leaf) => Math.max(LEAST_LENGTH, total / visits[leaf]));
}

/** By maximum likelihood. Phones keep the times that the sound gave them, and their states share those equally. */
export function fitLikeliestMotion(performances: readonly Performance[]): Motion {
  const observed = performances.map(({ trajectory }) => withDynamics(trajectory));
  const rows = joinRows(observed);
  const leastVariances = fitMixture(rows, 1).scales.map((scale) => VARIANCE_FLOOR / scale ** 2);
  const contexts = performances.map(({ beats }) => contextsOf(beats));
  const edges = performances.map(({ beats }) => layOut(beats, () => 1));
  // By minimum description length, a further state must earn half the log of the steps for each mean and variance.
  const leastGain = rows.width * Math.log(rows.data.length / rows.width);
  const tree = growTree(tally(observed, contexts, edges), { leastSteps: LEAST_STEPS, leastGain, leastVariances });
  const alignments = contexts.map((own, place) => ({
    leaves: own.map((each) => leafOf(tree, each)),
    edges: edges[place],
  }));
  const states = alignments.flatMap((alignment) => Array.from(pathOf(alignment)));
  const mixtures = fitStateMixtures(rows, states, tree.length + 1, 1, leastVariances);
  return {
    tree,
    lengths: meanLengths(alignments, mixtures.length),
    delays: new Float32Array(mixtures.length),
    means: joinRows(mixtures.map(({ means: data, width }) => ({ data, width }))),
    precisions: joinRows(mixtures.map(({ scales, width }) => ({ data: scales.map((scale) => scale ** 2), width }))),
  };
}

function tally(observed: readonly Rows[], contexts: readonly Context[][], edges: readonly Int32Array[]): Tally[] {
  const tallies = new Map<string, Tally>();
  observed.forEach(({ data, width }, sentence) =>
    contexts[sentence].forEach((context, state) => {
      const key = context.join();
      if (!tallies.has(key)) tallies.set(key, { context, sums: new Float64Array(1 + 2 * width) });
      const { sums } = tallies.get(key)!;
      for (let step = edges[sentence][state]; step < edges[sentence][state + 1]; step++) {
        sums[0]++;
        for (let column = 0; column < width; column++) {
          sums[1 + column] += data[step * width + column];
          sums[1 + width + column] += data[step * width + column] ** 2;
        }
      }
    }),
  );
  return [...tallies.values()];
}
