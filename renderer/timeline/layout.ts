import { timelineOf, vocabularyOf, type Contents } from '#app/annotation/contents.ts';
import { bisect, type Timeline } from '#app/annotation/timeline.ts';
import type { Label, Track } from '#app/annotation/track.ts';
import { naturalOrder } from '../controls/columns.ts';
import { paintOf, type Paint } from '../labels/palette.ts';

export const ROW_HEIGHT = 20;
export const HEADING_HEIGHT = 24;
const CURVE_HEIGHT = 48;
/** Overlaps deeper than this share the last row of a packed track. */
const MOST_PACKED_ROWS = 12;
const MOST_SLOTTED = 100;

/** Which row and colour each segment of a track has, by its index in the timeline. */
interface Arrangement {
  /** The label of each row, or null for a packed track. */
  readonly lanes: readonly string[] | null;
  readonly rows: number;
  readonly rowOf: Int32Array;
  readonly paints: readonly Paint[];
  readonly paintOf: Int32Array;
  /** Side by side in memory, for a view that passes over every segment in every frame. */
  readonly begins: Float64Array;
  readonly ends: Float64Array;
  readonly checked: Uint8Array;
  /** The labels that have a lane but are not in the vocabulary, in order. */
  readonly strays: readonly string[];
}

export interface TrackLayout extends Arrangement {
  readonly track: Track;
  readonly timeline: Timeline;
  readonly top: number;
  /** Where the first row starts. A track with lanes has its heading above them. */
  readonly rowsTop: number;
  readonly bottom: number;
}

/** By key, then by text, so that a label's lane stays where it is as segments come and go. */
export function inLaneOrder(labels: readonly Label[]): Label[] {
  return labels.toSorted(
    (one, other) => Number(one.key ?? 10) - Number(other.key ?? 10) || naturalOrder(one.text, other.text),
  );
}

function arrange(track: Track, { segments }: Timeline, labels: readonly Label[], before?: Arrangement): Arrangement {
  const vocabulary = inLaneOrder(labels);
  const entries = new Map(vocabulary.map(({ text }, index) => [text, index]));
  const paints = [...vocabulary.map(paintOf), paintOf(undefined)];
  const [rowOf, paintIndex] = [new Int32Array(segments.length), new Int32Array(segments.length)];
  const [begins, ends] = [new Float64Array(segments.length), new Float64Array(segments.length)];
  const checked = new Uint8Array(segments.length);
  const unlisted = new Set<string>();
  const rowEnds: number[] = [];
  for (let index = 0; index < segments.length; index++) {
    const { begin, end, label } = segments[index];
    begins[index] = begin;
    ends[index] = end;
    checked[index] = Number(segments[index].checked);
    const entry = entries.get(label);
    paintIndex[index] = entry ?? vocabulary.length;
    if (track.layout === 'lanes') {
      if (entry === undefined) unlisted.add(label);
      else rowOf[index] = entry;
      continue;
    }
    let row = 0;
    while (row < MOST_PACKED_ROWS - 1 && rowEnds[row] > begin) row++;
    rowEnds[row] = Math.max(end, rowEnds[row] ?? 0);
    rowOf[index] = row;
  }
  const strays = reordered(before?.strays ?? [], unlisted);
  const shared = { rowOf, paints, paintOf: paintIndex, begins, ends, checked, strays };
  if (track.layout === 'packed') return { ...shared, lanes: null, rows: Math.max(1, rowEnds.length) };

  const lanes = [...entries.keys(), ...strays];
  if (strays.length > 0) {
    const laneOf = new Map(lanes.map((label, row) => [label, row]));
    segments.forEach(({ label }, index) => (rowOf[index] = laneOf.get(label)!));
  }
  return { ...shared, lanes, rows: lanes.length };
}

/** Collation is slow and a transcript has thousands of texts, so a few new ones are slotted into the old order. */
function reordered(known: readonly string[], texts: Set<string>): string[] {
  const ordered = known.filter((text) => texts.delete(text));
  if (texts.size > MOST_SLOTTED) return [...ordered, ...texts].sort(naturalOrder);
  for (const text of texts)
    ordered.splice(
      bisect(ordered.length, (at) => naturalOrder(ordered[at], text) > 0),
      0,
      text,
    );
  return ordered;
}

const arrangements = new WeakMap<Track, { timeline: Timeline; labels: Contents['labels']; made: Arrangement }>();
const layouts = new WeakMap<Contents, readonly TrackLayout[]>();

function arrangementOf(contents: Contents, track: Track, timeline: Timeline): Arrangement {
  const known = arrangements.get(track);
  if (known?.timeline === timeline && known.labels === contents.labels) return known.made;
  const made = arrange(track, timeline, vocabularyOf(contents, track.id), known?.made);
  arrangements.set(track, { timeline, labels: contents.labels, made });
  return made;
}

/** The visible tracks from top to bottom. After an edit, only the tracks that it touched are arranged again. */
export function layoutOf(contents: Contents): readonly TrackLayout[] {
  const known = layouts.get(contents);
  if (known) return known;
  let bottom = 0;
  const layout = contents.tracks
    .filter(({ hidden }) => !hidden)
    .map((track) => {
      const timeline = timelineOf(contents, track.id);
      const arrangement = arrangementOf(contents, track, timeline);
      const padding = (HEADING_HEIGHT - ROW_HEIGHT) / 2;
      const top = bottom;
      const rowsTop = top + (arrangement.lanes ? HEADING_HEIGHT : padding);
      bottom = track.curve ? top + CURVE_HEIGHT : rowsTop + arrangement.rows * ROW_HEIGHT + padding + 1;
      return { ...arrangement, track, timeline, top, rowsTop, bottom };
    });
  layouts.set(contents, layout);
  return layout;
}

export interface Place {
  readonly layout: TrackLayout;
  /** Negative on the heading. */
  readonly row: number;
}

export function placeAt(contents: Contents, y: number): Place | null {
  const layout = layoutOf(contents).find(({ top, bottom }) => top <= y && y < bottom);
  if (!layout) return null;
  const row = Math.min(layout.rows - 1, Math.floor((y - layout.rowsTop) / ROW_HEIGHT));
  return { layout, row: layout.lanes ? row : Math.max(0, row) };
}

export function topOfRow({ rowsTop }: TrackLayout, row: number): number {
  return rowsTop + row * ROW_HEIGHT;
}
