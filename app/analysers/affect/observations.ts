import { rangeOf, rescaled } from '../../annotation/curve.ts';
import { holds, lengthOf, support, type Span } from '../../annotation/time.ts';
import type { Axis, Range } from '../../annotation/track.ts';
import { mean } from '../../learning/vectors.ts';
import type { Rating, Source, Trace } from '../../teaching/subject.ts';
import type { Progress } from '../inputs.ts';
import { listen, partsOf, TRACKER_STEP, windowsIn } from './listen.ts';

/** In microseconds: by how much a hand on a pad may follow what is heard. */
export const DELAYS = [0, 1e6, 2e6, 3e6];

export type Scales = Readonly<Record<Axis, Range>>;

/** A piece of sound, and what people said of it. */
export interface Observation {
  readonly features: Float32Array;
  /** Each axis at each of DELAYS. A clip's rating is the same at all. */
  readonly values: Readonly<Record<Axis, readonly number[]>>;
}

/** One rating or trace, as the clip regressor and as the tracker hear it. Neither list is empty. */
export interface Observed {
  readonly group: string;
  readonly isTrace: boolean;
  readonly parts: readonly Observation[];
  readonly windows: readonly Observation[];
}

/** Leaves out examples in which nothing can be heard. */
export async function observe(sources: readonly Source[], scales: Scales, progress: Progress): Promise<Observed[]> {
  const examples: Observed[] = [];
  for (const [place, source] of sources.entries()) {
    const plans = [...source.ratings, ...source.traces].map((rated) => ({
      rated,
      parts: partsOf(rated),
      windows: windowsIn(rated),
    }));
    const spans = plans.flatMap(({ parts, windows }) => [...parts, ...windows]);
    const heard = await listen(source.sound(), spans, (share) => progress((place + share) / sources.length));
    const runs = support(source.traces);
    for (const { rated, ...plan } of plans) {
      // A late hand answers the end of one trace in the next. Past the last, its final value stands.
      const latest = (runs.find((run) => holds(run, rated.begin)) ?? rated).end - 1;
      const observed = (each: Span, times: readonly number[]): Observation[] => {
        const { features, isLull = true } = heard.get(each) ?? {};
        if (isLull) return [];
        const along = (axis: Axis): number[] =>
          DELAYS.map((delay) =>
            mean(times.map((time) => valueOf(rated, axis, Math.min(latest, time + delay), scales))),
          );
        return [{ features: features!, values: { valence: along('valence'), arousal: along('arousal') } }];
      };
      const parts = plan.parts.flatMap((part) => observed(part, stepsIn(part)));
      const windows = plan.windows.flatMap((window) => observed(window, [window.time]));
      if (parts.length === 0) continue;
      examples.push({
        group: rated.group,
        isTrace: isTrace(rated),
        parts,
        windows: windows.length > 0 ? windows : parts,
      });
    }
  }
  return examples;
}

function isTrace(rated: Rating | Trace): rated is Trace {
  return typeof rated.valence !== 'number';
}

function stepsIn(part: Span): number[] {
  return Array.from(
    { length: Math.ceil(lengthOf(part) / TRACKER_STEP) },
    (_, step) => part.begin + step * TRACKER_STEP,
  );
}

function valueOf(rated: Rating | Trace, axis: Axis, time: number, scales: Scales): number {
  if (!isTrace(rated)) return rated[axis];
  const { step, values } = rated[axis];
  const place = Math.min(Math.floor(time / step), values.length - 1);
  return rescaled(values[place], rangeOf(rated[axis]), scales[axis]);
}
