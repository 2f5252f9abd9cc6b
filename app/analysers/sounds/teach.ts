import { fitSharpness } from '../../learning/calibration.ts';
import type { Random } from '../../learning/random.ts';
import type { Rows } from '../../signal/rows.ts';
import { reportOn, type Trial } from '../../teaching/report.ts';
import type { Stretch, Taught } from '../../teaching/subject.ts';
import type { Progress } from '../inputs.ts';
import { fitCommittee } from './committee.ts';
import { decodeEvents, fitSwitchCosts, type Run } from './decoder.ts';
import type { Steps } from './hearing/steps.ts';
import type { Lessons } from './lessons/lessons.ts';
import type { SoundModel } from './model.ts';
import { fitRescorer } from './rescorer.ts';
import { bestOf, jointScores } from './scores.ts';
import { selected, selectFeatures } from './selection.ts';

/** The shares of the time that have passed when the networks begin, and when they end. */
const [SELECTED, TRAINED] = [0.15, 0.75];

/** Also gives each take's votes from the network that never heard it. */
export function learn(
  { labels, takes, folds }: Lessons,
  random: Random,
  progress: Progress,
): Taught<SoundModel> & { readonly votes: readonly Rows[] } {
  const kinds = labels.length + 1;
  const selection = selectFeatures(takes, random);
  const features = takes.map(({ heard }) => selected(selection, heard));
  const { networks, heldOut: votes } = fitCommittee(takes, features, kinds, random, (share) =>
    progress(SELECTED + (TRAINED - SELECTED) * share),
  );
  const switchCosts = fitSwitchCosts(takes, kinds);
  const { rescorer, heldOut } = fitRescorer(takes, kinds, random);
  const scores = takes.map((take, at) => jointScores(heldOut[at], votes[at], take));
  const sharpness = fitSharpness(
    scores,
    takes.map(({ kind }) => kind),
  );

  // A long example is tried once, by one of its pieces.
  const trials = new Map<Stretch | number, Trial>();
  takes.forEach((take, at) => {
    if (!take.original) return;
    const truth = labels[take.kind] ?? null;
    // In a clip that is all example, there is nothing to find it among.
    const isFound =
      !take.truth.includes(labels.length) ||
      decodeEvents(switchCosts, votes[at]).some((event) => concerns(event, take));
    trials.set(truth === null ? at : take.original, {
      truth,
      given: isFound ? (labels[bestOf(scores[at])] ?? null) : null,
    });
  });
  const parameters = { labels, selection, networks, switchCosts, rescorer, sharpness };
  return { parameters, report: reportOn(labels, trials.values(), folds), votes };
}

/** Whether they share more than half of the shorter. */
function concerns(event: Run, { from, to }: Steps): boolean {
  return 2 * (Math.min(event.to, to) - Math.max(event.from, from)) > Math.min(event.to - event.from, to - from);
}
