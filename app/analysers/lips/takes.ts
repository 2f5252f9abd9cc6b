import { boxAt } from '../../annotation/box.ts';
import type { Labelled } from '../../annotation/segment.ts';
import { fromSeconds, MICROS_PER_SECOND, span, type Span, toSeconds } from '../../annotation/time.ts';
import { bisect } from '../../annotation/timeline.ts';
import { ENVELOPE_RATE } from '../../signal/envelope.ts';
import { rowCount, type Rows } from '../../signal/rows.ts';
import { rises, smoothed, synchrony } from '../../signal/synchrony.ts';
import { overlaps } from '../links/overlaps.ts';
import type { Seen } from '../links/wearers.ts';
import { splitEvenly } from '../voices/runs.ts';
import { READING } from './mouths.ts';

/** Steps a second, onto which readings at any frame rate are spread. */
const RATE = 25;
const STRIDE = ENVELOPE_RATE / RATE;
/** The blur of the sound and of the lips, in their own steps. Syllables survive it, and little else. */
const SOUND_BLUR = 3;
const LIP_BLUR = 0.6;
/** In steps: a syllable or two, and a short sentence. */
const SHORTEST = 8;
const LONGEST = 60;
/** Seconds between frames beyond which syllables are lost, as in a slide show. */
const SLOWEST_STEP = 0.13;

/** The seconds by which the sound may come after the lips. */
export const OFFSETS = Array.from({ length: 23 }, (_, index) => -0.2 + 0.02 * index);

/** A second or two in which one face's lips are in view while one voice is heard. */
export interface Take extends Span {
  /** Segments, by their places in the two indexes. */
  readonly heard: number;
  readonly seen: number;
  /** The root mean square of the lips' speed, from 0 to 1. */
  readonly stir: number;
  /** At each of the offsets. */
  readonly synchronies: readonly number[];
}

export function takesOf(voices: readonly Labelled[], envelope: Rows, faces: readonly Seen[], readings: Rows): Take[] {
  const sound = rises(smoothed(envelope.data, SOUND_BLUR), STRIDE);
  const numbered = <T>(index: readonly T[]): (T & { place: number })[] =>
    index.map((each, place) => ({ ...each, place }));
  const stepAt = (time: number): number => Math.round(toSeconds(time) * RATE);
  const takes: Take[] = [];
  for (const [face, met] of overlaps(numbered(faces), numbered(voices))) {
    if (met.length === 0) continue;
    const first = stepAt(face.begin);
    const { speeds, isRead } = traceOf(face, first, stepAt(face.end) - first, readings);
    for (const voice of met) {
      const shared = { from: Math.max(first, stepAt(voice.begin)), to: stepAt(Math.min(face.end, voice.end)) };
      for (const { from, to } of splitEvenly(shared, LONGEST)) {
        const read = isRead.subarray(from - first, to - first).reduce((count, flag) => count + flag, 0);
        if (read < Math.max(SHORTEST, (to - from) / 2)) continue;
        const motion = speeds.subarray(from - first, to - first);
        takes.push({
          ...span(
            Math.max(face.begin, voice.begin, fromSeconds(from / RATE)),
            Math.min(face.end, voice.end, fromSeconds(to / RATE)),
          ),
          heard: voice.place,
          seen: face.place,
          stir: Math.sqrt(motion.reduce((sum, speed) => sum + speed ** 2, 0) / read),
          synchronies: OFFSETS.map((offset) =>
            synchrony(motion, sound, from * STRIDE + Math.round(offset * ENVELOPE_RATE), STRIDE),
          ),
        });
      }
    }
  }
  return takes;
}

/** How fast a face's mouth opens at each step. Readings are matched by place, so they outlive any relabelling. */
function traceOf(
  { begin, end, boxes }: Seen,
  first: number,
  steps: number,
  readings: Rows,
): { speeds: Float32Array; isRead: Uint8Array } {
  const { data, width } = readings;
  const [opened, isRead] = [new Float32Array(steps), new Uint8Array(steps)];
  const start = bisect(rowCount(readings), (row) => data[row * width + READING.begin] >= toSeconds(begin));
  // The step that ends with the segment ends on the next shot's first frame.
  const last = toSeconds(end) - 0.5 / RATE;
  for (let at = start * width; boxes && at < data.length && data[at + READING.end] < last; at += width) {
    const [from, to] = [data[at + READING.begin], data[at + READING.end]];
    const box = boxAt(boxes, from * MICROS_PER_SECOND);
    const [across, down] = [(data[at + READING.x] - box.x) / box.width, (data[at + READING.y] - box.y) / box.height];
    if (to - from > SLOWEST_STEP || across < 0 || across > 1 || down < 0 || down > 1) continue;
    const [low, high] = [from * RATE - first, to * RATE - first];
    for (let step = Math.max(0, Math.floor(low)); step < Math.min(high, steps); step++) {
      opened[step] += (data[at + READING.opening] * (Math.min(high, step + 1) - Math.max(low, step))) / (high - low);
      isRead[step] = 1;
    }
  }
  // A hand or a jolt must not outweigh the syllables around it.
  return { speeds: smoothed(opened.map(Math.tanh), LIP_BLUR), isRead };
}
