import type { Id } from '#app/annotation/id.ts';
import type { Labelled } from '#app/annotation/segment.ts';
import type { Paint } from '../labels/palette.ts';
import type { Inks } from '../shell/theme.ts';
import { ROW_HEIGHT, topOfRow, type TrackLayout } from './layout.ts';
import { endOf, type View } from './view.ts';

export interface Scene {
  readonly context: CanvasRenderingContext2D;
  readonly view: View;
  readonly inks: Inks;
  /** The visible part of the lanes, in their own pixels. */
  readonly top: number;
  readonly bottom: number;
}

export const BAR_INSET = 2;
export const BAR_HEIGHT = ROW_HEIGHT - 2 * BAR_INSET;
/** Narrower than this, in pixels, a segment has no outline or text, and runs together with its like. */
const NARROWEST_DETAILED = 4;
const NARROWEST_TEXT = 26;
const UNCHECKED_ALPHA = 0.3;
const NARROW_UNCHECKED_ALPHA = 0.6;
/** A little over the average width of a character, so that cut text need not be measured. */
const CHARACTER_WIDTH = 6.4;

/** Checked segments are solid. Unchecked ones are hollow: an outline round a wash. */
export function paintBar(
  { context, view, inks }: Scene,
  segment: Labelled & { readonly checked: boolean; readonly note?: string },
  rowTop: number,
  paint: Paint,
): void {
  const left = Math.round(Math.max(-4, (segment.begin - view.begin) / view.scale));
  const right = Math.round(Math.min(view.width + 4, (segment.end - view.begin) / view.scale));
  // The last pixel is left clear, so that segments which meet can be told apart.
  const [top, width] = [rowTop + BAR_INSET, Math.max(1, right - left - 1)];
  context.fillStyle = paint.fill;
  if (!segment.checked) {
    context.fillRect(left, top, 1, BAR_HEIGHT);
    context.fillRect(left + width - 1, top, 1, BAR_HEIGHT);
    context.fillRect(left, top, width, 1);
    context.fillRect(left, top + BAR_HEIGHT - 1, width, 1);
    context.globalAlpha = UNCHECKED_ALPHA;
  }
  context.fillRect(left, top, width, BAR_HEIGHT);
  context.globalAlpha = 1;

  context.fillStyle = segment.checked ? paint.ink : inks.text;
  if (segment.note) context.fillRect(left + width - 5, top + 1, 4, 4);
  const textLeft = Math.max(0, left) + 4;
  const room = left + width - textLeft - 3;
  if (room < NARROWEST_TEXT) return;
  const fits = Math.floor(room / CHARACTER_WIDTH);
  const text = segment.label.length > fits ? `${segment.label.slice(0, fits - 1).toWellFormed()}…` : segment.label;
  context.fillText(text, textLeft, top + BAR_HEIGHT / 2 + 0.5, room);
}

/** The cost follows the pixels, not the segments: narrow neighbours in a row are painted as one run. */
export function paintSegments(scene: Scene, layout: TrackLayout, hidden: ReadonlySet<Id>): void {
  const { context, view } = scene;
  const { timeline, rowOf, paints, paintOf } = layout;
  const firstRow = Math.max(0, Math.floor((scene.top - layout.rowsTop) / ROW_HEIGHT));
  const rows = Math.min(layout.rows, Math.ceil((scene.bottom - layout.rowsTop) / ROW_HEIGHT)) - firstRow;
  if (rows <= 0) return;

  // Each run is keyed by paint and checked state, so that the fill changes once a colour and not once a run.
  const runs = new Map<number, number[]>();
  const [runLeft, runRight, runStyle] = [0, 0, -1].map((start) => new Int32Array(rows).fill(start));
  const closeRun = (row: number): void => {
    if (runStyle[row] < 0) return;
    if (!runs.has(runStyle[row])) runs.set(runStyle[row], []);
    runs.get(runStyle[row])!.push(runLeft[row], runRight[row], row);
  };

  const [from, to] = timeline.range(view.begin, endOf(view));
  for (let index = from; index < to; index++) {
    const row = rowOf[index] - firstRow;
    if (row < 0 || row >= rows) continue;
    const segment = timeline.segments[index];
    const [left, right] = [(segment.begin - view.begin) / view.scale, (segment.end - view.begin) / view.scale];
    if (right < 0) continue;
    if (right - left >= NARROWEST_DETAILED) {
      if (!hidden.has(segment.id)) paintBar(scene, segment, topOfRow(layout, rowOf[index]), paints[paintOf[index]]);
      continue;
    }
    const firstPixel = Math.floor(left);
    const endPixel = Math.max(firstPixel + 1, Math.round(right));
    const style = paintOf[index] * 2 + Number(segment.checked);
    if (runStyle[row] >= 0 && endPixel <= runRight[row]) continue;
    if (style !== runStyle[row] || firstPixel > runRight[row]) {
      closeRun(row);
      runLeft[row] = firstPixel;
      runStyle[row] = style;
    }
    runRight[row] = endPixel;
  }
  for (let row = 0; row < rows; row++) closeRun(row);

  for (const [style, list] of runs) {
    context.fillStyle = paints[style >> 1].fill;
    context.globalAlpha = style & 1 ? 1 : NARROW_UNCHECKED_ALPHA;
    for (let at = 0; at < list.length; at += 3) {
      context.fillRect(
        list[at],
        topOfRow(layout, firstRow + list[at + 2]) + BAR_INSET,
        list[at + 1] - list[at],
        BAR_HEIGHT,
      );
    }
  }
  context.globalAlpha = 1;
}
