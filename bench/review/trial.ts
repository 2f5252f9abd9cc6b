import type { FoundTrack } from '#app/analysers/findings.ts';
import { totalSeconds } from '#app/review/seconds.ts';
import { likenessOf } from '#app/scoring/curve-agreement.ts';
import { loadPeaks } from '#main/media/peaks.ts';
import { probeMedia } from '#main/media/probe.ts';
import { atMost, reported, type Figure } from '../figure.ts';
import { followQueue, mergeThenRelabel, type Step } from './annotators.ts';
import { openPass, segmentsOf, type Opened } from './desk.ts';
import type { Panel } from './plot.ts';
import { readTruth, SCORED, type Truth } from './truth.ts';

const SHARE_REMOVED = 0.9;
const TARGET_RATIO = 0.25;
/** The questions that the oracle chooses among. */
const FORESIGHT = 20;

/** The annotators' work on one first pass. */
export interface Trial {
  readonly truth: Truth;
  readonly opened: Opened;
  readonly queue: readonly Step[];
  readonly byHand: readonly Step[];
  /** Seconds of confusion that no relabelling removes, as where a segment runs across two speakers. */
  readonly floor: number;
  /** Seconds in the voices and faces tracks. */
  readonly whole: number;
}

/** `heard` is the file that was analysed: the programme, or a damaged copy. */
export async function runTrial(programme: string, heard: string, found: readonly FoundTrack[]): Promise<Trial> {
  const [truth, opened] = [await readTruth(programme), await openPass(programme, found)];
  const byHand = mergeThenRelabel(truth, opened.contents);
  const peaks = await loadPeaks(await probeMedia(heard), 0);
  return {
    truth,
    opened,
    queue: followQueue(truth, opened, peaks),
    byHand,
    floor: byHand.at(-1)!.confusion,
    whole: totalSeconds(SCORED.flatMap((role) => segmentsOf(opened.contents, role))),
  };
}

/** Where the queue ends too soon, its annotator finishes by hand, and those actions count too. */
export function effortOf(
  trial: Trial,
  who: 'queue' | 'byHand',
): { actions: number; played: number; isReached: boolean } {
  const steps = trial[who];
  const goal = trial.floor + (1 - SHARE_REMOVED) * (steps[0].confusion - trial.floor);
  const actions = steps.findIndex(({ confusion }) => confusion <= goal + 1e-6);
  const last = actions < 0 ? steps.length - 1 : actions;
  return {
    actions: last,
    played: steps[last].played,
    isReached: actions >= 0 && !steps.slice(0, last + 1).some(isManual),
  };
}

function isManual({ action }: Step): boolean {
  return action === 'merge' || action === 'relabel';
}

function sum<Item>(items: readonly Item[], valueOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + valueOf(item), 0);
}

export function figuresOf(name: string, trials: readonly Trial[]): Figure[] {
  const [queue, byHand] = (['queue', 'byHand'] as const).map((who) => trials.map((trial) => effortOf(trial, who)));
  const [ours, theirs] = [queue, byHand].map((efforts) => sum(efforts, ({ actions }) => actions));
  return [
    atMost(`${name}, actions with the queue over actions by hand`, ours / theirs, TARGET_RATIO),
    reported(`${name}, actions with the queue`, ours),
    reported(`${name}, actions by hand`, theirs),
    reported(
      `${name}, confusion to remove (s)`,
      sum(trials, (trial) => trial.queue[0].confusion - trial.floor),
    ),
    reported(
      `${name}, played with the queue (s)`,
      sum(queue, ({ played }) => played),
    ),
    reported(
      `${name}, played by hand (s)`,
      sum(byHand, ({ played }) => played),
    ),
  ];
}

/** The actions that the same questions need, in the best order that one step of foresight finds. */
export function oracleFigure(name: string, trials: readonly Trial[]): Figure {
  const actionsIn = (trial: Trial): number =>
    effortOf({ ...trial, queue: followQueue(trial.truth, trial.opened, null, FORESIGHT) }, 'queue').actions;
  return reported(`${name}, actions of an oracle with the queue`, sum(trials, actionsIn));
}

/** How far proposals and the outlook can be trusted. */
export function trustIn(trials: readonly Trial[]): Figure[] {
  const offers = trials.flatMap(({ queue }) => queue.flatMap(({ moves }) => moves ?? []));
  const declined = trials.flatMap(({ queue }) => queue.filter(({ action }) => action === 'decline'));
  const outlooks = trials.map(({ queue, whole }) =>
    queue
      .filter((step) => !isManual(step))
      .map(({ estimate, confusion }) => ({ said: 100 * estimate!, real: (100 * confusion) / whole })),
  );
  const mean = <Item>(items: readonly Item[], valueOf: (item: Item) => number): number =>
    sum(items, valueOf) / items.length;
  return [
    reported('first passes', trials.length),
    reported(
      'first passes in which the queue ended too soon',
      trials.filter((each) => !effortOf(each, 'queue').isReached).length,
    ),
    reported('proposals', offers.length),
    reported('proposals declined', declined.length),
    reported(
      'proposed moves that were right (%)',
      100 - (100 * sum(offers, ({ wrong }) => wrong)) / sum(offers, ({ all }) => all),
    ),
    ...(
      [
        ['start', 0],
        ['end of the queue', -1],
      ] as const
    ).flatMap(([moment, at]) => [
      reported(
        `confusion at the ${moment}, estimated (%)`,
        mean(outlooks, (each) => each.at(at)!.said),
      ),
      reported(
        `confusion at the ${moment}, real (%)`,
        mean(outlooks, (each) => each.at(at)!.real),
      ),
    ]),
    reported(
      'outlook, mean absolute error (points)',
      mean(outlooks.flat(), ({ said, real }) => Math.abs(said - real)),
    ),
    reported('outlook, correlation with the real confusion', correlationOf(outlooks.flat())),
  ];
}

function correlationOf(pairs: readonly { said: number; real: number }[]): number {
  return (
    likenessOf(
      pairs.map(({ real }) => real),
      pairs.map(({ said }) => said),
    ).correlation ?? 0
  );
}

/** With each pass given the same number of actions. */
export function panelOf(title: string, trials: readonly Trial[]): Panel {
  const curve = (who: 'queue' | 'byHand'): number[] => {
    const left = (actions: number): number =>
      sum(trials, (each) => (each[who][actions] ?? each[who].at(-1)).confusion - each.floor);
    return Array.from(
      { length: Math.max(...trials.map((each) => each[who].length)) },
      (_, actions) => left(actions) / left(0),
    );
  };
  return { title, queue: curve('queue'), byHand: curve('byHand') };
}
