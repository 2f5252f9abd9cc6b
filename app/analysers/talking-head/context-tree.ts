import { PHONES } from '../words/pronunciations.ts';
import { STATES, UNITS, type Beat } from './script.ts';

/** Units that look or are made alike, so that one which was never taught is shown as its kin. */
const CLASSES = [
  ...UNITS,
  'settling rest readying',
  'P B M',
  'P B',
  'F V',
  'P B M F V',
  'TH DH',
  'T D N L',
  'S Z',
  'T D N L S Z TH DH',
  'SH ZH CH JH',
  'K G NG HH',
  'W R',
  'W UW UH OW AO OY',
  'W UW UH OW AO OY R ER SH ZH CH JH',
  'IY IH Y',
  'IY IH Y EY EH AE',
  'AA AE AH AY AW EH',
  PHONES.filter((phone) => /^[AEIOU]/.test(phone)).join(' '),
].map((members) => new Set(members.split(' ').map((unit) => UNITS.indexOf(unit))));

/** Lips get ready for a sound up to this many units ahead, and show it as long after. */
const REACH = 2;
const OFFSETS = Array.from({ length: 2 * REACH + 1 }, (_, place) => place - REACH);
const REST = UNITS.indexOf('rest');

/** A state's place in its unit, and then the units around it, with its own in the middle. */
export type Context = readonly number[];

/** Each asks whether one entry of a context is among some values. */
export const QUESTIONS: readonly { readonly entry: number; readonly among: ReadonlySet<number> }[] = [
  ...Array.from({ length: STATES }, (_, part) => ({ entry: 0, among: new Set([part]) })),
  // The unit itself is asked about first, and so wins a tie.
  ...OFFSETS.toSorted((first, second) => Math.abs(first) - Math.abs(second)).flatMap((offset) =>
    CLASSES.toReversed().map((among) => ({ entry: 1 + REACH + offset, among })),
  ),
];

/** A question and where each answer leads: to a later fork, or to the leaf `~answer` if it is negative. */
export type Fork = readonly [question: number, yes: number, no: number];

/** What was seen in one context: how many steps, and the sums and the squares of each column. */
export interface Tally {
  readonly context: Context;
  readonly sums: Float64Array;
}

export function contextsOf(beats: readonly Beat[]): Context[] {
  const units = beats.flatMap((beat) => beat.units.map((unit) => UNITS.indexOf(unit)));
  return units.flatMap((_, place) =>
    Array.from({ length: STATES }, (_, part) => [part, ...OFFSETS.map((offset) => units[place + offset] ?? REST)]),
  );
}

export function leafOf(tree: readonly Fork[], context: Context): number {
  let place = tree.length > 0 ? 0 : ~0;
  while (place >= 0) {
    const [question, yes, no] = tree[place];
    place = QUESTIONS[question].among.has(context[QUESTIONS[question].entry]) ? yes : no;
  }
  return ~place;
}

export interface Growth {
  /** No leaf has fewer steps. */
  readonly leastSteps: number;
  /** The log likelihood that a fork must gain. */
  readonly leastGain: number;
  readonly leastVariances: Float32Array;
}

/** Ties states by the questions that most raise the likelihood. The tree has one more leaf than forks. */
export function growTree(tallies: readonly Tally[], growth: Growth): Fork[] {
  const tree: Fork[] = [];
  let leaves = 0;
  const grow = (own: readonly Tally[]): number => {
    const question = bestQuestion(own, growth);
    if (question < 0) return ~leaves++;
    const { entry, among } = QUESTIONS[question];
    const place = tree.push([question, 0, 0]) - 1;
    const [yes, no] = [true, false].map((answer) =>
      grow(own.filter(({ context }) => among.has(context[entry]) === answer)),
    );
    tree[place] = [question, yes, no];
    return place;
  };
  grow(tallies);
  return tree;
}

function bestQuestion(tallies: readonly Tally[], { leastSteps, leastGain, leastVariances }: Growth): number {
  const size = tallies[0].sums.length;
  const add = (total: Float64Array, sums: Float64Array): void => {
    for (let at = 0; at < size; at++) total[at] += sums[at];
  };
  const all = new Float64Array(size);
  const byValue = tallies[0].context.map(() => new Map<number, Float64Array>());
  for (const { context, sums } of tallies) {
    add(all, sums);
    context.forEach((value, entry) => {
      if (!byValue[entry].has(value)) byValue[entry].set(value, new Float64Array(size));
      add(byValue[entry].get(value)!, sums);
    });
  }
  const [yes, no] = [new Float64Array(size), new Float64Array(size)];
  let [best, toBeat] = [-1, logLikelihood(all, leastVariances) + leastGain];
  QUESTIONS.forEach(({ entry, among }, question) => {
    yes.fill(0);
    for (const [value, sums] of byValue[entry]) if (among.has(value)) add(yes, sums);
    if (yes[0] < leastSteps || all[0] - yes[0] < leastSteps) return;
    for (let at = 0; at < size; at++) no[at] = all[at] - yes[at];
    const reached = logLikelihood(yes, leastVariances) + logLikelihood(no, leastVariances);
    if (reached > toBeat + 1e-6) [best, toBeat] = [question, reached];
  });
  return best;
}

/** Of steps under their own diagonal Gaussian, less a constant for each. */
function logLikelihood(sums: Float64Array, leastVariances: Float32Array): number {
  const [count, width] = [sums[0], leastVariances.length];
  let total = 0;
  for (let column = 0; column < width; column++) {
    const variance = sums[1 + width + column] / count - (sums[1 + column] / count) ** 2;
    total += Math.log(Math.max(variance, leastVariances[column]));
  }
  return (-count * total) / 2;
}
