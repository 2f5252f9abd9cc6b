import { deltaBic, poolGaussians } from '../../../learning/gaussian.ts';
import { mergeGreedily, type Linkage } from '../../../learning/merge-greedily.ts';
import type { Stretch } from './changes.ts';
import { crossLikelihoodLoss, poolVoices, type VoiceModel } from './voice-model.ts';
import type { Run } from '../runs.ts';

/** BIC's penalty is kept light, so that it joins only what is plainly one voice. */
const PENALTY_WEIGHT = 1;
/** Stretches that BIC compares at a time, so that its cost grows only as the recording does. */
const BATCH = 200;
/** Frames. Models from this much speech differ as much by what was said as two voices just told apart do. */
const CHANCE_FRAMES = 200;
/** Nats a frame. Voices that explain each other's speech with less loss than this are one. */
export const SAME_VOICE_LOSS = 1.7;
/** Frames. Less than this is a noise more often than a person, and so is less than this share of all speech. */
const SMALLEST_SPEAKER = 150;
const SMALLEST_SHARE = 0.01;

/** Small, pure groups of stretches, each with enough speech to adapt a model to. */
export function groupByBic(stretches: readonly Stretch[]): Run[][] {
  const groups: Run[][] = [];
  for (let start = 0; start < stretches.length; start += BATCH) {
    const merged = mergeGreedily(
      stretches.slice(start, start + BATCH).map(({ from, to, gaussian }) => ({ runs: [{ from, to }], gaussian })),
      {
        cost: (first, second) => deltaBic(first.gaussian, second.gaussian, PENALTY_WEIGHT),
        join: (first, second) => ({
          runs: [...first.runs, ...second.runs],
          gaussian: poolGaussians(first.gaussian, second.gaussian),
        }),
      },
      { cost: 0 },
    );
    groups.push(...merged.map(({ runs }) => runs));
  }
  return groups;
}

const byCrossLikelihood: Linkage<VoiceModel> = {
  cost: (first, second) =>
    crossLikelihoodLoss(first, second) / (1 + CHANCE_FRAMES / first.frames + CHANCE_FRAMES / second.frames),
  join: poolVoices,
};

/** Joins models until each is a speaker: `count` of them, if that is given and there are so many. */
export function clusterVoices(models: readonly VoiceModel[], count: number | undefined): VoiceModel[] {
  const all = mergeGreedily(models, byCrossLikelihood, { cost: SAME_VOICE_LOSS, count });
  const smallest = Math.max(SMALLEST_SPEAKER, SMALLEST_SHARE * all.reduce((sum, { frames }) => sum + frames, 0));
  const large = all.filter(({ frames }) => frames >= smallest);
  const voices = large.length >= (count ?? 1) ? large : all;
  return count === undefined ? voices : mergeGreedily(voices, byCrossLikelihood, { count });
}
