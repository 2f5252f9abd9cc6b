import type { Peaks } from '../api.ts';
import type { Segment } from '../annotation/segment.ts';
import { fromSeconds, lengthOf, span, support, type Span } from '../annotation/time.ts';
import type { Track } from '../annotation/track.ts';
import { without } from '../scoring/regions.ts';
import { secondsOf } from './seconds.ts';
import type { Lead } from './lead.ts';

/** Dips up to this long are within one stretch of sound. */
const PAUSE = fromSeconds(0.3);
const SHORTEST = fromSeconds(0.6);
/** A longer stretch is asked about in pieces. */
const LONGEST = fromSeconds(10);
/** Sound this close to a segment is its own edge. */
const MARGIN = fromSeconds(0.2);
/** Levels are read from about this many steps. */
const READINGS = 20_000;
/** The chance that an unexplained loud stretch is speech, before any has been denied. */
const USUAL_CHANCE = 0.4;

/** Stretches that stand out from the recording's floor, halfway in decibels to its loud passages. */
export function loudStretches({ step, values }: Peaks): Span[] {
  const stride = Math.ceil(values.length / READINGS);
  const levels = Int16Array.from({ length: Math.floor(values.length / stride) }, (_, n) => values[n * stride]).sort();
  const [floor, top] = [0.05, 0.95].map((share) => levels[Math.floor(share * levels.length)] ?? 0);
  const loud = Math.max(2 * floor, top / 8, Math.sqrt(floor * top), 100);
  const stretches: Span[] = [];
  for (let at = 0, from = -1, last = -1; at <= values.length; at++) {
    if (from >= 0 && (at === values.length || (at - last) * step > PAUSE)) {
      stretches.push(span(from * step, (last + 1) * step));
      from = -1;
    }
    if (at === values.length || values[at] <= loud) continue;
    last = at;
    if (from < 0) from = at;
  }
  return stretches;
}

/** "Did we miss speech here?" Each No makes the next less likely, so that music is not asked about for ever. */
export function speechLeads(track: Track, segments: readonly Segment[], loud: readonly Span[]): Lead[] {
  if (track.locked) return [];
  const { silences = [] } = track;
  const explained = support([...segments, ...silences].map(({ begin, end }) => span(begin - MARGIN, end + MARGIN)));
  const made = segments.filter(({ checked, confidence }) => checked && confidence === null).length;
  const chance = (USUAL_CHANCE * (2 + made)) / (2 + made + silences.length ** 1.5);
  return without(loud, explained).flatMap((stretch) => {
    if (lengthOf(stretch) < SHORTEST) return [];
    const sample = span(stretch.begin, Math.min(stretch.end, stretch.begin + LONGEST));
    const asked = { key: `speech ${sample.begin}`, gain: chance * secondsOf(sample) };
    return { ...asked, pose: () => ({ ...asked, kind: 'speech' as const, track, sample }) };
  });
}
