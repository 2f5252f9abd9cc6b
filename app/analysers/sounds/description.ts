import { fitMixture, mixtureSums, type Mixture } from '../../learning/mixture.ts';
import { anyOf, type Random } from '../../learning/random.ts';
import { fitStandard } from '../../learning/standardise.ts';
import { supervector } from '../../learning/supervector.ts';
import { addScaled, unit } from '../../learning/vectors.ts';
import { joinRows, pickRows, rowCount, type Rows } from '../../signal/rows.ts';
import { audibleSteps } from './hearing/energies.ts';
import type { Heard } from './hearing/hear.ts';
import type { Steps } from './hearing/steps.ts';

const COMPONENTS = 16;
const UNIVERSE_FRAMES = 6000;
/** Frames that move a component's mean half of the way to their own. */
const RELEVANCE = 8;
/** The shares of a stretch's steps that count as its loud part and as its quiet part. */
const [LOUD_SHARE, QUIET_SHARE] = [0.25, 0.4];

export type HeardSteps = Steps & { readonly heard: Heard };

/** The mixture that supervectors are adapted from. */
export function fitUniverse(stretches: readonly HeardSteps[], random: Random): Mixture {
  const length = Math.ceil(UNIVERSE_FRAMES / stretches.length);
  const samples = stretches.map((stretch) => {
    const frames = framesOf(stretch.heard, audibleIn(stretch));
    return pickRows(
      stretch.heard.cepstra,
      Array.from({ length }, () => anyOf(frames, random)),
    );
  });
  return fitMixture(joinRows(samples), COMPONENTS);
}

/** Of unit length. */
export function supervectorOf(universe: Mixture, stretch: HeardSteps): Float32Array {
  const frames = pickRows(stretch.heard.cepstra, framesOf(stretch.heard, audibleIn(stretch)));
  return unit(supervector(universe, mixtureSums(universe, frames), RELEVANCE));
}

/** Each measure's mean and deviation over the audible steps, and its means over the loud and the quiet ones. No gain changes them. */
export function textureOf(stretch: HeardSteps): Rows {
  const { measures, powers } = stretch.heard;
  const steps = audibleIn(stretch).sort((first, second) => powers[second] - powers[first]);
  const { width } = measures;
  const meanOver = (some: readonly number[]): Float32Array => {
    const mean = new Float32Array(width);
    for (const step of some) addScaled(mean, measures.data.subarray(step * width, (step + 1) * width), 1 / some.length);
    return mean;
  };
  const { means, scales } = fitStandard(pickRows(measures, steps));
  const deviations = scales.map((scale) => scale && scale ** -0.5);
  const loud = meanOver(steps.slice(0, Math.ceil(LOUD_SHARE * steps.length)));
  const quiet = meanOver(steps.slice(-Math.ceil(QUIET_SHARE * steps.length)));
  // The level's mean gives its place to the length, and the other levels are taken from it.
  loud[0] -= means[0];
  quiet[0] -= means[0];
  means[0] = Math.log(steps.length);
  const { data } = joinRows([means, deviations, loud, quiet].map((part) => ({ data: part, width })));
  return { data, width: data.length };
}

export function audibleIn({ heard, from, to }: HeardSteps): number[] {
  return audibleSteps(heard.powers.subarray(from, to)).map((step) => from + step);
}

function framesOf({ cepstra, powers }: Heard, steps: readonly number[]): number[] {
  const length = rowCount(cepstra) / powers.length;
  return steps.flatMap((step) => Array.from({ length }, (_, frame) => step * length + frame));
}
