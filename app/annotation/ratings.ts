import { piecesOf, type Contents, type Drawing } from './contents.ts';
import { rangeOf, rescaled, samplesOf, valueAt, type Samples } from './curve.ts';
import { micros, type Micros } from './time.ts';
import { isCurve, type Axis, type Curve, type CurveTrack, type Range } from './track.ts';

/** Neutral is zero. */
export const PAD_RANGE: Range = [-1, 1];
/** Those that rating tools use, narrowest first. */
export const RATING_SCALES: readonly Range[] = [
  PAD_RANGE,
  [1, 9],
  [0, 10],
  [-5, 5],
  [-10, 10],
  [0, 100],
  [-100, 100],
  [-1000, 1000],
];
/** A joystick may pass the end of its scale by this share of it. */
const OVERSHOOT = 0.03;
/** Finer than a hand can follow a feeling. */
export const RATING_STEP = micros(100_000);

/** Values on even steps from time zero, with gaps, and the scale that they are on. */
export interface Line {
  readonly step: Micros;
  readonly range: Range;
  readonly samples: Samples;
}

export interface Rated extends Line {
  readonly track: CurveTrack;
}

/** The first of the usual scales that holds every value, or else one made to. */
export function scaleFor(values: readonly number[], usual: readonly Range[]): Range {
  const least = values.reduce((one, other) => Math.min(one, other), Infinity);
  const most = values.reduce((one, other) => Math.max(one, other), -Infinity);
  const holds = ([low, high]: Range): boolean => Math.max(low - least, most - high) <= OVERSHOOT * (high - low);
  return usual.find(holds) ?? [Math.min(0, Math.floor(least)), Math.max(1, Math.ceil(most))];
}

const known = new WeakMap<Curve | Drawing, Samples>();

function remembered(key: Curve | Drawing, make: () => Samples): Samples {
  if (!known.has(key)) known.set(key, make());
  return known.get(key)!;
}

/** What people have said of a curve. Its samples keep their identity until that changes. */
export function drawnOn(contents: Contents, track: CurveTrack): Rated {
  const drawing = piecesOf(contents, track.id);
  const samples = remembered(drawing, () => samplesOf(drawing.values()));
  return { track, step: track.curve.step, range: rangeOf(track.curve), samples };
}

/** What a machine said of it. */
export function foundOn(track: CurveTrack): Rated {
  const samples = remembered(track.curve, () => Float64Array.from(track.curve.values));
  return { track, step: track.curve.step, range: rangeOf(track.curve), samples };
}

/** The curves of an axis, hidden ones aside, so that hiding an annotator takes them out of the mean. */
export function ratingsOf(contents: Contents, axis: Axis): { people: Rated[]; machines: Rated[] } {
  const tracks = contents.tracks.filter(isCurve).filter(({ curve, hidden }) => curve.axis === axis && !hidden);
  const hasValues = ({ samples }: Rated): boolean => samples.length > 0;
  return {
    people: tracks.map((track) => drawnOn(contents, track)).filter(hasValues),
    machines: tracks.map(foundOn).filter(hasValues),
  };
}

/** At a time, on a scale. NaN where it has none. */
export function lineAt({ step, range, samples }: Line, time: number, scale: Range): number {
  return rescaled(valueAt(samples, time / step), range, scale);
}

/** At every RATING_STEP, on one scale, and equally long. */
export function aligned(lines: readonly Line[], scale: Range): Samples[] {
  const length = Math.max(0, ...lines.map(({ step, samples }) => Math.ceil((samples.length * step) / RATING_STEP)));
  return lines.map((line) => {
    const samples = new Float64Array(length).fill(NaN);
    // Most are on these steps and this scale already, and hours of them are compared after every edit.
    if (line.step === RATING_STEP && line.range.join() === scale.join()) samples.set(line.samples);
    else for (let index = 0; index < length; index++) samples[index] = lineAt(line, index * RATING_STEP, scale);
    return samples;
  });
}
