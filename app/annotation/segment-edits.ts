import { Failure } from '../failure.ts';
import { boxAt, type Box, type BoxKey } from './box.ts';
import { trackOf, type Contents } from './contents.ts';
import { added, changed, removed, type Change } from './edit.ts';
import { newId } from './id.ts';
import { admitLabels } from './label-edits.ts';
import type { Labelled, Segment } from './segment.ts';
import { lengthOf, support, type Micros, type Span } from './time.ts';
import { formatTime } from './timecode.ts';
import { inOrder } from './timeline.ts';
import type { Track } from './track.ts';

/** Editing never makes a segment shorter than this, in microseconds. */
export const SHORTEST = 1000;

/** What a person makes or corrects counts as checked. */
function corrected(segment: Segment, fields: Partial<Segment>): Change {
  return changed('segments', segment, { ...fields, checked: true });
}

export function createSegment(
  contents: Contents,
  track: Track,
  { begin, end, label }: Labelled,
  boxes: readonly BoxKey[] | null = null,
): Change[] {
  if (track.curve) throw new Failure(`“${track.name}” is a curve, and holds no segments. Choose another track.`);
  if (end - begin < SHORTEST) throw new Failure('A segment must end after it begins.');
  const fields = { begin, end, label, confidence: null, checked: true, note: '', boxes };
  return [...admitLabels(contents, track, [label]), added('segments', { id: newId(), trackId: track.id, ...fields })];
}

export function relabel(contents: Contents, segments: readonly Segment[], label: string): Change[] {
  const tracks = [...new Set(segments.map(({ trackId }) => trackId))].flatMap((id) => trackOf(contents, id) ?? []);
  return [
    ...tracks.flatMap((track) => admitLabels(contents, track, [label])),
    ...segments.filter((each) => each.label !== label || !each.checked).map((each) => corrected(each, { label })),
  ];
}

/** Gives a segment other times, or another label of its track. Its boxes stay where they are, in place and time. */
export function reshape(segment: Segment, shape: Partial<Labelled>): Change[] {
  const { begin, end, label } = { ...segment, ...shape };
  if (begin === segment.begin && end === segment.end && label === segment.label) return [];
  if (begin < 0) throw new Failure('A segment cannot begin before its recording.');
  if (end - begin < Math.min(SHORTEST, lengthOf(segment))) throw new Failure('A segment must end after it begins.');
  return [corrected(segment, { begin, end, label })];
}

export function canSplit(segment: Span, time: number): boolean {
  return time - segment.begin >= SHORTEST && segment.end - time >= SHORTEST;
}

/** Both halves keep the label and show the boxes that they showed before. Cutting confirms neither. */
export function split(segment: Segment, time: Micros): Change[] {
  if (!canSplit(segment, time)) return [];
  const { boxes } = segment;
  const key = boxes && { ...boxAt(boxes, time), time };
  const earlier = key && [...boxes.filter((each) => each.time < time), key];
  const later = key && [key, ...boxes.filter((each) => each.time > time)];
  return [
    changed('segments', segment, { end: time, boxes: earlier }),
    added('segments', { ...segment, id: newId(), begin: time, note: '', boxes: later }),
  ];
}

/**
 * Makes the segments of one track into one, from the first begin to the last end.
 * Free text is strung together. Otherwise the label that covers most time wins.
 */
export function join(segments: readonly Segment[], freeText: boolean): Change[] {
  const ordered = segments.toSorted(inOrder);
  const [first, ...rest] = ordered;
  if (rest.length === 0) return [];
  const distinct = (texts: string[]): string[] => texts.filter((text, index) => text && text !== texts[index - 1]);
  const keys = new Map(ordered.flatMap(({ boxes }) => boxes ?? []).map((key) => [key.time, key]));
  return [
    ...rest.map((segment) => removed('segments', segment)),
    corrected(first, {
      end: support(ordered, Infinity)[0].end,
      label: freeText ? distinct(ordered.map(({ label }) => label)).join(' ') : prevailingLabel(ordered),
      note: distinct(ordered.map(({ note }) => note)).join('\n'),
      boxes: keys.size > 0 ? [...keys.values()].sort((one, other) => one.time - other.time) : null,
    }),
  ];
}

function prevailingLabel(segments: readonly Segment[]): string {
  const times = new Map<string, number>();
  for (const { label, begin, end } of segments) times.set(label, (times.get(label) ?? 0) + end - begin);
  return [...times].reduce((best, each) => (each[1] > best[1] ? each : best))[0];
}

export function removeSegments(segments: readonly Segment[]): Change[] {
  return segments.map((segment) => removed('segments', segment));
}

export function copyTo(contents: Contents, segments: readonly Segment[], track: Track): Change[] {
  const labels = segments.map(({ label }) => label);
  return [
    ...admitLabels(contents, track, labels),
    ...segments.map((segment) => added('segments', { ...segment, id: newId(), trackId: track.id })),
  ];
}

export function markChecked(segments: readonly Segment[], checked: boolean): Change[] {
  return segments.filter((each) => each.checked !== checked).map((each) => changed('segments', each, { checked }));
}

export function setNote(segments: readonly Segment[], note: string): Change[] {
  return segments.filter((each) => each.note !== note).map((each) => changed('segments', each, { note }));
}

/** Makes a key frame. The box moves in a straight line from the key before it and to the key after it. */
export function setBoxKey(segment: Segment, time: Micros, { x, y, width, height }: Box): Change[] {
  const others = segment.boxes?.filter((key) => key.time !== time) ?? [];
  const boxes = [...others, { time, x, y, width, height }].sort((first, second) => first.time - second.time);
  return [corrected(segment, { boxes })];
}

export function removeBoxKey(segment: Segment, time: Micros): Change[] {
  const boxes = segment.boxes?.filter((key) => key.time !== time);
  if (!boxes || boxes.length === segment.boxes?.length) return [];
  return [corrected(segment, { boxes: boxes.length > 0 ? boxes : null })];
}

/** Throws if the changes would move the end of a segment past the end of its recording. */
export function respectLength(changes: readonly Change[], length: number): void {
  if (
    changes.some(
      (each) => each.table === 'segments' && each.after && each.after.end > Math.max(length, each.before?.end ?? 0),
    )
  ) {
    throw new Failure(`A segment cannot end after its recording, at ${formatTime(length)}.`);
  }
}
