import { byTime, equalParts, lengthOf, micros, span, toSeconds, type Span } from '../../annotation/time.ts';
import { quantile } from '../../signal/levels.ts';
import { FRAMES_PER_SECOND } from '../../signal/mel.ts';
import { rowCount } from '../../signal/rows.ts';
import type { Progress, Sound } from '../inputs.ts';
import { FrameReader } from './frames.ts';
import { STATISTICS, summarise, type Summary } from './statistics.ts';

/** The tracker judges this much sound, about each of its steps. In microseconds. */
const WINDOW = 1.2e6;
export const TRACKER_STEP = micros(250_000);
/** A longer clip is judged in equal parts, so that its length sets neither its statistics nor the memory it takes. */
const LONGEST_PART = 10e6;
/** A tenth of a second. */
const FEWEST_FRAMES = 10;
/** Natural logs of energy: about that of the last bit of 16-bit sound, and 25 dB. */
const SILENT_LEVEL = -12;
const LULL_DEPTH = 5.8;
const LOUD_QUANTILE = 0.9;

/** The statistics, then the loudness against the rest of the file. */
export const FEATURES = STATISTICS + 1;

export interface Heard {
  readonly features: Float32Array;
  /** Whether it is so quiet, and so without a voice, as to say nothing of affect. */
  readonly isLull: boolean;
}

/** One about each of the tracker's steps that begin within the span. None reaches outside it. */
export function windowsIn({ begin, end }: Span): (Span & { readonly time: number })[] {
  const first = Math.ceil(begin / TRACKER_STEP);
  return Array.from({ length: Math.ceil(end / TRACKER_STEP) - first }, (_, index) => {
    const time = (first + index) * TRACKER_STEP;
    return { ...span(Math.max(begin, time - WINDOW / 2), Math.min(end, time + WINDOW / 2)), time };
  });
}

export function partsOf(clip: Span): Span[] {
  return equalParts(clip, Math.ceil(lengthOf(clip) / LONGEST_PART));
}

/** Describes spans of a sound in one pass. Those that are silent, or too short to judge, are left out. */
export async function listen(sound: Sound, spans: readonly Span[], progress: Progress): Promise<Map<Span, Heard>> {
  const frameAt = (time: number): number => Math.round(toSeconds(time) * FRAMES_PER_SECOND);
  const summaries = new Map<Span, Summary>();
  const reader = new FrameReader(sound);
  try {
    for (const [done, each] of spans.toSorted(byTime).entries()) {
      const frames = await reader.read(frameAt(each.begin), frameAt(each.end));
      const summary = rowCount(frames) >= FEWEST_FRAMES && summarise(frames);
      if (summary && summary.level > SILENT_LEVEL) summaries.set(each, summary);
      progress(done / spans.length);
    }
  } finally {
    await reader.close();
  }
  const loud = quantile(
    Float32Array.from(summaries.values(), ({ level }) => level),
    LOUD_QUANTILE,
  );
  return new Map(
    Array.from(summaries, ([each, { statistics, level, isVoiced }]) => {
      const features = new Float32Array(FEATURES).fill(level - loud);
      features.set(statistics);
      return [each, { features, isLull: !isVoiced && level < loud - LULL_DEPTH }];
    }),
  );
}
