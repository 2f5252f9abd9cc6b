import type { Id } from '#app/annotation/id.ts';
import type { Labelled } from '#app/annotation/segment.ts';
import type { Paint } from '../labels/palette.ts';
import type { Inks } from '../shell/theme.ts';
import { ROW_HEIGHT, topOfRow, type TrackLayout } from './layout.ts';
import { pixelOf } from './pixels.ts';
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
    context.strokeStyle = paint.fill;
    context.lineWidth = 1;
    context.strokeRect(left + 0.5, top + 0.5, width - 1, BAR_HEIGHT - 1);
    context.globalAlpha = UNCHECKED_ALPHA;
  }
  context.fillRect(left, top, width, BAR_HEIGHT);
  context.globalAlpha = 1;

  const textLeft = Math.max(0, left) + 4;
  const room = left + width - textLeft - 3;
  if (room < NARROWEST_TEXT && !segment.note) return;
  context.fillStyle = segment.checked ? paint.ink : inks.text;
  if (segment.note) context.fillRect(left + width - 5, top + 1, 4, 4);
  if (room < NARROWEST_TEXT) return;
  const fits = Math.floor(room / CHARACTER_WIDTH);
  const text = segment.label.length > fits ? `${segment.label.slice(0, fits - 1).toWellFormed()}…` : segment.label;
  context.fillText(text, textLeft, top + BAR_HEIGHT / 2 + 0.5, room);
}

/** Narrow segments are set into one line of pixels for each row, which is then stretched to the height of a bar. */
let lines = new ImageData(1, 1);
const stencil = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;

/** The cost follows the pixels, not the segments. */
export function paintSegments(scene: Scene, layout: TrackLayout, hidden: ReadonlySet<Id>): void {
  const { context, view } = scene;
  const { timeline, rowOf, paints, paintOf, begins, ends, checked } = layout;
  const firstRow = Math.max(0, Math.floor((scene.top - layout.rowsTop) / ROW_HEIGHT));
  const rows = Math.min(layout.rows, Math.ceil((scene.bottom - layout.rowsTop) / ROW_HEIGHT)) - firstRow;
  if (rows <= 0) return;

  const width = Math.ceil(view.width);
  if (lines.width !== width || lines.height < rows) {
    lines = new ImageData(width, rows);
    Object.assign(stencil.canvas, { width, height: rows });
  }
  const pixels = new Uint32Array(lines.data.buffer).fill(0);
  const inks = inksOf(paints);
  const isUsed = new Uint8Array(rows);
  const [from, to] = timeline.range(view.begin, endOf(view));
  const [origin, pixelsPerMicro] = [view.begin, 1 / view.scale];
  for (let index = from; index < to; index++) {
    const row = rowOf[index] - firstRow;
    if (row < 0 || row >= rows) continue;
    const left = (begins[index] - origin) * pixelsPerMicro;
    const right = (ends[index] - origin) * pixelsPerMicro;
    if (right < 0) continue;
    if (right - left >= NARROWEST_DETAILED) {
      const segment = timeline.segments[index];
      if (!hidden.has(segment.id)) paintBar(scene, segment, topOfRow(layout, rowOf[index]), paints[paintOf[index]]);
      continue;
    }
    const first = Math.max(0, Math.floor(left));
    const end = Math.min(width, Math.max(first + 1, Math.floor(right + 0.5)));
    const ink = inks[2 * paintOf[index] + checked[index]];
    for (let x = first; x < end; x++) pixels[row * width + x] = ink;
    isUsed[row] = 1;
  }
  if (!isUsed.includes(1)) return;

  stencil.putImageData(lines, 0, 0);
  context.imageSmoothingEnabled = false;
  isUsed.forEach((used, row) => {
    const top = topOfRow(layout, firstRow + row) + BAR_INSET;
    if (used) context.drawImage(stencil.canvas, 0, row, width, 1, 0, top, width, BAR_HEIGHT);
  });
}

const inkLists = new WeakMap<readonly Paint[], Uint32Array>();

/** For each paint, the pixel of an unchecked narrow segment and then of a checked one. */
function inksOf(paints: readonly Paint[]): Uint32Array {
  if (!inkLists.has(paints)) {
    const inks = paints.flatMap(({ fill }) => [pixelOf(fill, NARROW_UNCHECKED_ALPHA), pixelOf(fill)]);
    inkLists.set(paints, Uint32Array.from(inks));
  }
  return inkLists.get(paints)!;
}
