import { bicRatio, poolGaussians, type Gaussian } from '../../../learning/gaussian.ts';
import { mergeGreedily, type Linkage } from '../../../learning/merge-greedily.ts';
import { crossLikelihoodLoss, poolVoices, type VoiceModel } from './voice-model.ts';

/** BIC's penalty at its theoretical weight joins only what is plainly one voice. */
const PENALTY_WEIGHT = 1;
/** Models from so many frames differ as much by what was said as two voices that can just be told apart. */
const CHANCE_FRAMES = 200;
/** With enough frames BIC tells anything apart, even one speaker's moods, so it is credited with no more than these. */
const AMPLE_FRAMES = 500;
/** Clusters that are less distant than this are one voice. */
export const SAME_VOICE_DISTANCE = 1.55;
/** Frames. Less than this is a noise more often than a person, and so is less than this share of all speech. */
const SMALLEST_SPEAKER = 150;
const SMALLEST_SHARE = 0.005;

/** Some speech, as one Gaussian and as an adapted mixture. */
export interface Cluster {
  readonly gaussian: Gaussian;
  readonly model: VoiceModel;
}

export function join(first: Cluster, second: Cluster): Cluster {
  return { gaussian: poolGaussians(first.gaussian, second.gaussian), model: poolVoices(first.model, second.model) };
}

const byBic: Linkage<Cluster> = { cost: (first, second) => bicRatio(first.gaussian, second.gaussian), join };

/** Cross likelihood compares means and BIC mostly covariances. They err differently, and their geometric mean less. */
const byCrossLikelihood: Linkage<Cluster> = {
  cost(first, second) {
    const evidence = 1 / (1 / first.model.frames + 1 / second.model.frames);
    const loss = crossLikelihoodLoss(first.model, second.model) / (1 + CHANCE_FRAMES / evidence);
    return Math.sqrt(loss * Math.max(0, byBic.cost(first, second)) * Math.min(1, AMPLE_FRAMES / evidence));
  },
  join,
};

/** BIC gathers short stretches until there is enough speech to adapt a model to, and cross likelihood goes on from there. */
export function gather(stretches: readonly Cluster[], atLeast: number | undefined): Cluster[] {
  const pure = mergeGreedily(stretches, byBic, { cost: PENALTY_WEIGHT, count: atLeast });
  return mergeGreedily(pure, byCrossLikelihood, { cost: SAME_VOICE_DISTANCE, count: atLeast });
}

/** Joins clusters until each is a speaker: `count` of them, if that is given and there are so many. */
export function settleSpeakers(clusters: readonly Cluster[], count: number | undefined): VoiceModel[] {
  const all = mergeGreedily(clusters, byCrossLikelihood, { cost: SAME_VOICE_DISTANCE, count });
  const smallest = Math.max(SMALLEST_SPEAKER, SMALLEST_SHARE * all.reduce((sum, { model }) => sum + model.frames, 0));
  const large = all.filter(({ model }) => model.frames >= smallest);
  const found = large.length >= (count ?? 1) ? large : all;
  return (count === undefined ? found : mergeGreedily(found, byCrossLikelihood, { count })).map(({ model }) => model);
}
