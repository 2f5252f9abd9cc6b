import { fitPerceptron, logPosteriors, type Perceptron } from '../../learning/perceptron.ts';
import { anyOf, type Random } from '../../learning/random.ts';
import { addScaled } from '../../learning/vectors.ts';
import { joinRows, rowCount, type Rows } from '../../signal/rows.ts';
import type { Progress } from '../inputs.ts';
import { UNKNOWN } from './lessons/excerpts.ts';
import type { Take } from './lessons/takes.ts';

const HIDDEN_UNITS = 96;
/** Updates of each network for each take, within these bounds. */
const UPDATES = { each: 120, least: 10_000, most: 120_000 };
/** In standard deviations of a feature. */
const INPUT_NOISE = 0.6;
/** The share of the updates that are of background. The labels share the rest equally. */
const BACKGROUND_SHARE = 0.3;

export interface Committee {
  /** One for each fold, taught by the other folds. */
  readonly networks: readonly Perceptron[];
  /** For each take, the log posteriors of the network that never heard it. They err as those of new sound will. */
  readonly heldOut: readonly Rows[];
}

/** `features` holds each take's. The last of the `kinds` is the background. */
export function fitCommittee(
  takes: readonly Take[],
  features: readonly Rows[],
  kinds: number,
  random: Random,
  progress: Progress,
): Committee {
  const rows = joinRows(features);
  const truths = takes.flatMap(({ truth }) => [...truth]);
  let start = 0;
  const runs = takes.flatMap(({ truth, fold }) => {
    const known = Array.from(truth.keys(), () => start++).filter((row) => truths[row] !== UNKNOWN);
    return Array.from(
      Map.groupBy(known, (row) => truths[row]),
      ([kind, own]) => ({ fold, kind, own }),
    );
  });
  const length = Math.max(UPDATES.least, Math.min(UPDATES.most, UPDATES.each * takes.length));
  const folds = Math.max(...takes.map(({ fold }) => fold)) + 1;
  const networks = Array.from({ length: folds }, (_, fold) => {
    const taught = runs.filter((run) => run.fold !== fold);
    const background = taught.filter(({ kind }) => kind === kinds - 1).flatMap(({ own }) => own);
    const labels = [
      ...Map.groupBy(
        taught.filter(({ kind }) => kind < kinds - 1),
        ({ kind }) => kind,
      ).values(),
    ];
    const order = Int32Array.from({ length }, () =>
      anyOf(
        random() < BACKGROUND_SHARE || labels.length === 0 ? background : anyOf(anyOf(labels, random), random).own,
        random,
      ),
    );
    progress(fold / folds);
    return fitPerceptron(rows, truths, { classes: kinds, units: HIDDEN_UNITS, order, noise: INPUT_NOISE, random });
  });
  return { networks, heldOut: takes.map(({ fold }, take) => logPosteriors(networks[fold], features[take])) };
}

/** The mean of the networks' log posteriors. */
export function committeeVotes(networks: readonly Perceptron[], features: Rows): Rows {
  const { width } = networks[0].output;
  const data = new Float32Array(rowCount(features) * width);
  for (const network of networks) addScaled(data, logPosteriors(network, features).data, 1 / networks.length);
  return { data, width };
}
