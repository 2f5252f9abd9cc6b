import { rounded } from '../../annotation/curve.ts';
import { RATING_STEP } from '../../annotation/ratings.ts';
import { span } from '../../annotation/time.ts';
import { AXES, type Axis, type Curve } from '../../annotation/track.ts';
import { Failure } from '../../failure.ts';
import { predict } from '../../learning/regression.ts';
import { monotoneSpline } from '../../learning/spline.ts';
import { mean } from '../../learning/vectors.ts';
import type { Found, Material, Subject, Verdict } from '../../teaching/subject.ts';
import type { Progress } from '../inputs.ts';
import { classOf, CLASSES } from './classes.ts';
import { listen, partsOf, windowsIn } from './listen.ts';
import { DELAYS } from './observations.ts';
import { affectShape, type AffectModel } from './parameters.ts';
import { teachAffect } from './teach-affect.ts';
import { decodeLevels } from './tracker.ts';

/** Valence and arousal: along a recording after Malandrakis and Potamianos, and of a clip after them and Sundaram. */
export const affect: Subject<AffectModel> = {
  name: 'affect',
  needs: 'sound',
  learns: 'affect',
  version: 1,
  shape: affectShape,
  teach: teachAffect,
  apply: track,
  applyWhole: judge,
};

async function track(model: AffectModel, material: Material, progress: Progress): Promise<Found> {
  const windows = windowsIn(span(0, material.duration));
  const heard = await listen(material.sound(), windows, progress);
  if (heard.size === 0) throw new Failure(nothingHeard(material));
  const curveOf = (axis: Axis): Curve => {
    const { windows: estimator, levels, scale } = model[axis];
    const estimates = windows.map((window) => {
      const own = heard.get(window);
      return own && !own.isLull ? predict(estimator.regression, own.features) : NaN;
    });
    // As late as the annotators were, so that it can be laid beside their curves.
    const times = windows.map(({ time }) => time + DELAYS[estimator.delay]);
    const spline = monotoneSpline(times, decodeLevels(levels, estimates));
    const length = Math.ceil(material.duration / RATING_STEP);
    const values = Array.from({ length }, (_, index) => rounded(spline(index * RATING_STEP), scale));
    return { step: RATING_STEP, values, range: scale, axis };
  };
  return { segments: [], curves: { valence: curveOf('valence'), arousal: curveOf('arousal') } };
}

async function judge(model: AffectModel, material: Material): Promise<Verdict> {
  const heard = await listen(material.sound(), partsOf(span(0, material.duration)), () => {});
  const parts = [...heard.values()].filter(({ isLull }) => !isLull);
  if (parts.length === 0) return { label: '', confidence: null, warning: nothingHeard(material) };
  const [valence, arousal] = AXES.map((axis) => {
    const { clips, extent } = model[axis];
    return Math.max(extent[0], Math.min(extent[1], mean(parts.map(({ features }) => predict(clips, features)))));
  });
  const values = { valence, arousal };
  const label = AXES.map((axis) => CLASSES[axis][classOf(values[axis], model[axis].extent)]).join(' ');
  return { label, confidence: null, affect: values };
}

function nothingHeard({ name }: Material): string {
  return `${name} is silent, or shorter than a tenth of a second, so it has no affect to hear.`;
}
