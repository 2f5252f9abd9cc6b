import { micros, type Micros } from '../../annotation/time.ts';
import type { Curve } from '../../annotation/track.ts';
import { runningMean } from '../../signal/running.ts';
import { resampled, STEP, stepsIn } from './curves.ts';

/** Steps on each side over which the curve is smoothed, so that a peak is an event and not a syllable. */
const SMOOTHING = 6;
/** Key frames lie at least this share of an even spacing apart, and at least so many steps. */
const [SPACING_SHARE, LEAST_SPACING] = [0.7, 25];

export interface KeyFrame {
  readonly time: Micros;
  readonly saliency: number;
}

/** Up to `count` of the curve's highest peaks, in order of time. A peak close to a higher one gives way to it. */
export function keyFrames(curve: Curve, count: number): KeyFrame[] {
  const smooth = runningMean(resampled(curve, stepsIn(curve.step * curve.values.length)), SMOOTHING);
  const spacing = Math.max(LEAST_SPACING, (SPACING_SHARE * smooth.length) / count);
  const peaks: number[] = [];
  smooth.forEach(
    (level, step) => level > (smooth[step - 1] ?? 0) && level >= (smooth[step + 1] ?? 0) && peaks.push(step),
  );
  const chosen: number[] = [];
  for (const peak of peaks.sort((first, second) => smooth[second] - smooth[first])) {
    if (chosen.length < count && chosen.every((other) => Math.abs(other - peak) >= spacing)) chosen.push(peak);
  }
  return chosen
    .sort((first, second) => first - second)
    .map((step) => ({ time: micros(step * STEP), saliency: smooth[step] }));
}
