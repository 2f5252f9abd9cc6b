import { MOST_VALUES, patchesOf, type Patch } from '../../annotation/curve.ts';
import { micros, type Micros } from '../../annotation/time.ts';
import { Failure } from '../../failure.ts';

/** In microseconds. No hand moves faster than a hundred values a second can show. */
const FINEST_STEP = 10_000;
/** For times that keep to no step of their own. */
const COARSEST_STEP = 100_000;
/** Uneven values are joined across this many of their usual intervals, or this many microseconds. Longer is a gap. */
const BRIDGE = { intervals: 2.5, micros: 500_000 };

/** A value at an instant or, with an end, throughout a span. NaN says that there is none. */
export interface Point {
  readonly time: number;
  readonly end?: number;
  readonly value: number;
}

export interface Gridded {
  readonly step: Micros;
  readonly pieces: readonly Patch[];
  /** Whether the points lay on the steps as they were. */
  readonly isExact: boolean;
}

/** Puts points, in order of time and no two at once, on even steps from time zero. */
export function onGrid(points: readonly Point[], file: string): Gridded {
  const areSpans = points[0].end !== undefined;
  const intervals = areSpans
    ? points.map(({ time, end }) => end! - time)
    : points.slice(1).map(({ time }, index) => time - points[index].time);
  intervals.sort((first, second) => first - second);
  const [least = COARSEST_STEP, usual = COARSEST_STEP] = [intervals[0], intervals[intervals.length >> 1]];
  const isExact =
    least >= FINEST_STEP &&
    points.every(({ time, end = time + least }) => time % least === 0 && end - time === least) &&
    points.length > 1;
  const step = micros(isExact ? least : Math.min(COARSEST_STEP, Math.max(FINEST_STEP, usual)));
  const last = points.reduce((latest, { time, end = time }) => Math.max(latest, end), 0);
  if (last / step >= MOST_VALUES) {
    throw new Failure(
      `${file} has a curve longer than the limit of ${MOST_VALUES.toLocaleString('en')} steps: count its times from the start of the recording.`,
    );
  }
  const bridge = isExact ? 0 : Math.max(BRIDGE.micros, BRIDGE.intervals * usual);
  return { step, pieces: patchesOf(areSpans ? held(points, step) : joined(points, step, bridge)), isExact };
}

/** Where spans overlap, the later one takes over. */
function* held(points: readonly Point[], step: number): Generator<[number, number]> {
  for (const [at, { time, end, value }] of points.entries()) {
    const until = Math.min(end!, points[at + 1]?.time ?? Infinity);
    if (!Number.isNaN(value))
      for (let index = Math.ceil(time / step); index * step < until; index++) yield [index, value];
  }
}

function* joined(points: readonly Point[], step: number, bridge: number): Generator<[number, number]> {
  for (const [at, { time, value }] of points.entries()) {
    if (Number.isNaN(value)) continue;
    const next = points[at + 1];
    const isJoined = next && next.time - time <= bridge && !Number.isNaN(next.value);
    // The end of a run keeps its value at the nearest step, so that a lone point is not lost.
    if (!isJoined) yield [Math.round(time / step), value];
    for (let index = Math.ceil(time / step); isJoined && index * step < next.time; index++) {
      const between = value + ((next.value - value) * (index * step - time)) / (next.time - time);
      yield [index, Number(between.toPrecision(6))];
    }
  }
}
