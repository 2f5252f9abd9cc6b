import { rangeOf } from '../../annotation/curve.ts';
import { RATING_SCALES, scaleFor } from '../../annotation/ratings.ts';
import { toSeconds, totalLength } from '../../annotation/time.ts';
import { AXES, type Axis, type Range } from '../../annotation/track.ts';
import { Failure } from '../../failure.ts';
import { makeFolds } from '../../learning/folds.ts';
import type { Gaussian } from '../../learning/gaussian.ts';
import { seeded, shuffled } from '../../learning/random.ts';
import { predict } from '../../learning/regression.ts';
import { mean } from '../../learning/vectors.ts';
import { likenessOf } from '../../scoring/curve-agreement.ts';
import { tooFew } from '../../teaching/enough.ts';
import type { AffectReport } from '../../teaching/report.ts';
import type { Source, Taught, Teaching } from '../../teaching/subject.ts';
import { classOf } from './classes.ts';
import { fitEstimator, sumsOf, type Estimator } from './estimator.ts';
import { FEATURES } from './listen.ts';
import { observe, type Observed, type Scales } from './observations.ts';
import type { AffectModel, AxisModel } from './parameters.ts';
import { STATISTICS } from './statistics.ts';
import { decodeLevels, fitLevels } from './tracker.ts';

const FOLDS = 5;
/** Either is enough, or a share of each. With fewer, a held-out correlation is mostly chance. */
const FEWEST_RATINGS = 10;
const FEWEST_TRACED_SECONDS = 30;
const LISTENING_SHARE = 0.7;

/** What was said of held-out sound, beside what people said of it. */
interface Trials {
  readonly estimates: readonly number[];
  readonly truths: readonly number[];
}

export async function teachAffect(
  sources: readonly Source[],
  { seed, progress }: Teaching,
): Promise<Taught<AffectModel>> {
  requireEnough(sources);
  const scales = scalesOf(sources);
  const examples = await observe(sources, scales, (share) => progress(LISTENING_SHARE * share));
  const random = seeded(seed);
  // In a random order, so that clips end to end show the HMM every change of level.
  const folds = makeFolds(examples, FOLDS, random).map(({ test }) =>
    shuffled(test, random).map((index) => examples[index]),
  );
  if (folds.length < 2) throw tooFew(2, 'separate examples in which something can be heard', folds.length);
  const sums = {
    parts: folds.map((fold) => sumsOf(fold.flatMap(({ parts }) => parts))),
    windows: folds.map((fold) => sumsOf(fold.flatMap(({ windows }) => windows))),
  };
  const [valence, arousal] = AXES.map((axis, done) => {
    progress(LISTENING_SHARE + ((1 - LISTENING_SHARE) * done) / AXES.length);
    return teachAxis(folds, sums, axis, scales[axis]);
  });
  return {
    parameters: { valence: valence.model, arousal: arousal.model },
    report: {
      kind: 'affect',
      folds: folds.length,
      examples: examples.length,
      valence: valence.report,
      arousal: arousal.report,
    },
  };
}

function requireEnough(sources: readonly Source[]): void {
  const ratings = sources.flatMap((source) => source.ratings).length;
  const seconds = toSeconds(totalLength(sources.flatMap(({ traces }) => traces)));
  if (ratings / FEWEST_RATINGS + seconds / FEWEST_TRACED_SECONDS >= 1) return;
  if (ratings > 0) throw tooFew(FEWEST_RATINGS, 'rated examples', ratings);
  throw tooFew(FEWEST_TRACED_SECONDS, 'seconds that are rated for both valence and arousal', Math.floor(seconds));
}

/** That of the first curve, or else the usual one that holds every rating. */
function scalesOf(sources: readonly Source[]): Scales {
  const [trace] = sources.flatMap(({ traces }) => traces);
  if (trace) return { valence: rangeOf(trace.valence), arousal: rangeOf(trace.arousal) };
  const values = sources.flatMap(({ ratings }) => ratings.flatMap(({ valence, arousal }) => [valence, arousal]));
  const scale = scaleFor(values, RATING_SCALES);
  return { valence: scale, arousal: scale };
}

function teachAxis(
  folds: readonly (readonly Observed[])[],
  sums: Readonly<Record<'parts' | 'windows', readonly Gaussian[]>>,
  axis: Axis,
  scale: Range,
): { model: AxisModel; report: AffectReport[Axis] } {
  const hasTraces = folds.flat().some(({ isTrace }) => isTrace);
  const extent = extentOf(folds.flat(), axis);
  // Loudness against the rest of a file means nothing in a clip that is a file by itself.
  const fit = (kind: 'parts' | 'windows', without?: number): Estimator =>
    fitEstimator(
      sums[kind].filter((_, fold) => fold !== without),
      axis,
      kind === 'windows' && hasTraces ? FEATURES : STATISTICS,
      hasTraces,
    );
  const heldOut = (kind: 'parts' | 'windows'): Trials[][] =>
    folds.map((examples, fold) => {
      const { regression, delay } = fit(kind, fold);
      return examples.map((example) => ({
        estimates: example[kind].map(({ features }) => predict(regression, features)),
        truths: example[kind].map(({ values }) => values[axis][delay]),
      }));
    });
  const levelsOf = (trials: readonly Trials[][]): AxisModel['levels'] => {
    const { estimates, truths } = pooled(trials.flat());
    return fitLevels(estimates, truths, extent);
  };

  const ofWindows = heldOut('windows');
  const tracked = (trials: readonly Trials[], fold: number): Trials[] => {
    const levels = levelsOf(ofWindows.toSpliced(fold, 1));
    return trials.map(({ estimates, truths }) => ({ estimates: [...decodeLevels(levels, estimates)], truths }));
  };
  const judged = hasTraces ? ofWindows.flatMap(tracked) : heldOut('parts').flat().map(asWhole);
  return {
    model: { scale, extent, clips: fit('parts').regression, windows: fit('windows'), levels: levelsOf(ofWindows) },
    report: scored(pooled(judged), extent),
  };
}

function extentOf(examples: readonly Observed[], axis: Axis): Range {
  const values = examples.flatMap(({ windows }) => windows.map((window) => window.values[axis][0]));
  const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((one, other) => pick(one, other)));
  if (low < high) return [low, high];
  throw new Failure(`Teaching needs examples that differ in ${axis}, and all have ${low}.`);
}

function pooled(trials: readonly Trials[]): Trials {
  return { estimates: trials.flatMap(({ estimates }) => estimates), truths: trials.flatMap(({ truths }) => truths) };
}

function asWhole({ estimates, truths }: Trials): Trials {
  return { estimates: [mean(estimates)], truths: [truths[0]] };
}

function scored({ estimates, truths }: Trials, extent: Range): AffectReport[Axis] {
  return {
    correlation: likenessOf(estimates, truths).correlation ?? 0,
    threeClassAccuracy: mean(
      estimates.map((estimate, at) => Number(classOf(estimate, extent) === classOf(truths[at], extent))),
    ),
  };
}
