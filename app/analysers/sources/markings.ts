import { boxAt, keysWithin, type Box, type BoxKey } from '../../annotation/box.ts';
import type { Labelled } from '../../annotation/segment.ts';
import { fromSeconds, overlap, span, type Micros, type Span } from '../../annotation/time.ts';
import type { Point } from '../../signal/warp.ts';

/** Frames are cut in groups of this length, counted from the start of the recording. No group depends on another. */
const GROUP = fromSeconds(2);
/** A group also sees this much of its neighbours, so that their masks meet. */
const MARGIN = fromSeconds(0.12);

/** A time in which a source sounds, and where it is. */
export interface Activity extends Labelled {
  readonly boxes: readonly BoxKey[];
}

/** What a person painted on one frame. */
export interface Stroke {
  readonly kind: 'object' | 'background';
  /** The begin of that frame. */
  readonly time: Micros;
  /** In heights of the picture. */
  readonly radius: number;
  /** From 0 to 1 each way. */
  readonly points: readonly Point[];
}

/** A stroke, with the span of the frames that it also speaks for. */
export interface CarriedStroke extends Stroke, Span {
  /** The source that it moves with: its box on the painted frame, and through the span. */
  readonly carrier: { readonly painted: Box; readonly boxes: readonly BoxKey[] } | null;
}

/** All that a mask depends on besides the recording, so that any correction, or its undoing, redoes the cut. */
export interface Markings {
  readonly activities: readonly Activity[];
  readonly strokes: readonly CarriedStroke[];
}

/** The markings that bear on one group. Equal plans give equal masks. */
export interface GroupPlan extends Markings {
  readonly group: number;
}

export function groupAt(time: number): number {
  return Math.floor(time / GROUP);
}

/** The time that a group sees. */
export function viewOf(group: number): Span {
  return span(Math.max(0, group * GROUP - MARGIN), (group + 1) * GROUP + MARGIN);
}

/** Null where nothing is marked, and so the mask is empty. */
export function planGroup(markings: Markings, group: number): GroupPlan | null {
  const view = viewOf(group);
  const isSeen = (each: Span): boolean => overlap(each, view) > 0;
  const seen = ({ begin, end }: Span): Span => span(Math.max(begin, view.begin), Math.min(end, view.end));
  const labels = [...new Set(markings.activities.filter(isSeen).map(({ label }) => label))];
  const activities = markings.activities
    .filter(isSeen)
    // Numbered, so that renaming a source changes no plan.
    .map((each) => ({
      ...seen(each),
      label: `${labels.indexOf(each.label)}`,
      boxes: keysWithin(each.boxes, seen(each)),
    }));
  const strokes = markings.strokes.filter(isSeen).map(({ carrier, ...stroke }) => ({
    ...stroke,
    ...seen(stroke),
    carrier: carrier && { ...carrier, boxes: keysWithin(carrier.boxes, seen(stroke)) },
  }));
  return activities.length > 0 || strokes.some(({ kind }) => kind === 'object') ? { group, activities, strokes } : null;
}

/** How far a stroke has been carried at a time, in shares of the picture. */
export function driftOf({ carrier }: CarriedStroke, time: number): Point {
  if (!carrier) return { x: 0, y: 0 };
  const [{ painted }, now] = [carrier, boxAt(carrier.boxes, time)];
  return {
    x: now.x - painted.x + (now.width - painted.width) / 2,
    y: now.y - painted.y + (now.height - painted.height) / 2,
  };
}
