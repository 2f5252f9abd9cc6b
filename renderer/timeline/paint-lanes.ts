import { labelOf, type Contents } from '#app/annotation/contents.ts';
import { rangeOf, rescaled } from '#app/annotation/curve.ts';
import type { Id } from '#app/annotation/id.ts';
import type { Segment } from '#app/annotation/segment.ts';
import type { Timeline } from '#app/annotation/timeline.ts';
import { isCurve, type Curve } from '#app/annotation/track.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { paintOf } from '../labels/palette.ts';
import { useInks } from '../shell/theme.ts';
import { useLanes, type Ghost } from './lanes-state.ts';
import { HEADING_HEIGHT, layoutOf, ROW_HEIGHT, topOfRow, type TrackLayout } from './layout.ts';
import { paintDrawing } from './paint-drawing.ts';
import { paintEmpty } from './paint-empty.ts';
import { BAR_HEIGHT, BAR_INSET, paintBar, paintSegments, type Scene } from './paint-segments.ts';
import type { Painter } from './use-canvas.ts';
import { endOf, useView, xOf } from './view.ts';

/** In pixels. */
const OUTLINE_GRAIN = 5;

export const paintLanes: Painter = (context, width, height) => {
  const { contents, selection, trackId, label } = useWorkspace.getState();
  const { scrollTop, ghosts, marquee, snapped } = useLanes.getState();
  const [view, inks] = [useView.getState(), useInks.getState()];
  const scene = { context, view, inks, top: scrollTop, bottom: scrollTop + height };
  const replaced = new Set(ghosts.flatMap(({ of }) => of?.id ?? []));
  context.translate(0, -Math.round(scrollTop));

  for (const layout of layoutOf(contents)) {
    if (layout.bottom <= scene.top || layout.top >= scene.bottom) continue;
    const isOwn = (each: { trackId: number }): boolean => each.trackId === layout.track.id;
    paintGround(scene, layout, layout.track.id === trackId ? label : null);
    if (layout.track.curve && !layout.track.curve.axis) paintCurve(scene, layout, layout.track.curve);
    if (isCurve(layout.track)) paintDrawing(scene, layout, contents, layout.track);
    paintEmpty(scene, layout);
    paintSegments(scene, layout, replaced);
    paintSelection(scene, layout, selection, replaced);
    for (const ghost of ghosts.filter(isOwn)) paintGhost(scene, layout, contents, ghost);
  }

  context.fillStyle = inks.accent;
  if (snapped !== null) context.fillRect(Math.round(xOf(view, snapped)), scrollTop, 1, height);
  if (marquee) {
    context.globalAlpha = 0.2;
    const left = Math.max(0, xOf(view, marquee.begin));
    context.fillRect(left, marquee.top, Math.min(width, xOf(view, marquee.end)) - left, marquee.bottom - marquee.top);
    context.globalAlpha = 1;
  }
};

function paintGround({ context, view, inks }: Scene, layout: TrackLayout, activeLabel: string | null): void {
  const { lanes, top, bottom } = layout;
  if (lanes && !layout.track.curve) {
    context.fillStyle = inks.surface;
    context.fillRect(0, top, view.width, HEADING_HEIGHT - 1);
  }
  if (activeLabel !== null) {
    const lane = lanes?.indexOf(activeLabel) ?? -1;
    context.fillStyle = inks.band;
    if (lane >= 0) context.fillRect(0, topOfRow(layout, lane), view.width, ROW_HEIGHT);
    else context.fillRect(0, top, view.width, lanes && !layout.track.curve ? HEADING_HEIGHT - 1 : bottom - top);
  }
  context.fillStyle = inks.line;
  context.fillRect(0, bottom - 1, view.width, 1);
}

function paintCurve({ context, view, inks }: Scene, { top, bottom }: TrackLayout, curve: Curve): void {
  const [{ step, values }, range] = [curve, rangeOf(curve)];
  const [floor, height] = [bottom - 2, bottom - top - 5];
  const stride = Math.max(1, Math.floor(view.scale / step));
  const first = Math.floor(view.begin / step / stride) * stride;
  const last = Math.min(values.length - 1, Math.ceil(endOf(view) / step));
  context.beginPath();
  context.moveTo(xOf(view, first * step), floor);
  for (let index = first; index <= last; index += stride) {
    let highest = range[0];
    for (let each = index; each < index + stride && each < values.length; each++)
      highest = Math.max(highest, values[each]);
    context.lineTo(xOf(view, index * step), floor - Math.min(1, rescaled(highest, range, [0, 1])) * height);
  }
  context.lineTo(xOf(view, last * step), floor);
  context.fillStyle = inks.wave;
  context.fill();
}

function outline({ context, view, inks }: Scene, begin: number, end: number, rowTop: number): void {
  const left = Math.round(Math.max(-4, xOf(view, begin)));
  const width = Math.max(1, Math.round(Math.min(view.width + 4, xOf(view, end))) - left - 1);
  context.strokeStyle = inks.text;
  context.lineWidth = 2;
  context.strokeRect(left - 1, rowTop + BAR_INSET - 1, width + 2, BAR_HEIGHT + 2);
}

const masks = new WeakMap<Timeline, { selection: readonly Segment[]; mask: Uint8Array | null }>();

/** Which of a track's segments are selected, by index, or null if none is. */
function maskOf({ track, timeline }: TrackLayout, selection: readonly Segment[]): Uint8Array | null {
  const known = masks.get(timeline);
  if (known?.selection === selection) return known.mask;
  let [mask, index]: [Uint8Array | null, number] = [null, -1];
  for (const segment of selection) {
    if (segment.trackId !== track.id) continue;
    index = timeline.segments[index + 1] === segment ? index + 1 : timeline.indexOf(segment);
    (mask ??= new Uint8Array(timeline.segments.length))[index] = 1;
  }
  masks.set(timeline, { selection, mask });
  return mask;
}

function paintSelection(
  scene: Scene,
  layout: TrackLayout,
  selection: readonly Segment[],
  hidden: ReadonlySet<Id>,
): void {
  const { context, view, inks } = scene;
  const { timeline, rowOf, begins, ends } = layout;
  const mask = maskOf(layout, selection);
  if (!mask) return;
  // Outlines too close to be told apart are drawn as one.
  const runs = new Map<number, { begin: number; end: number }>();
  const [from, to] = timeline.range(view.begin, endOf(view));
  for (let index = from; index < to; index++) {
    if (!mask[index] || ends[index] < view.begin || (hidden.size > 0 && hidden.has(timeline.segments[index].id)))
      continue;
    const rowTop = topOfRow(layout, rowOf[index]);
    if (rowTop + ROW_HEIGHT < scene.top || rowTop > scene.bottom) continue;
    const run = runs.get(rowTop);
    if (run && ends[index] - run.end < OUTLINE_GRAIN * view.scale) run.end = Math.max(run.end, ends[index]);
    else {
      if (run) outline(scene, run.begin, run.end, rowTop);
      runs.set(rowTop, { begin: begins[index], end: ends[index] });
    }
  }
  for (const [rowTop, { begin, end }] of runs) {
    outline(scene, begin, end, rowTop);
    if (selection.length > 1) continue;
    context.fillStyle = inks.text;
    for (const { time } of selection[0].boxes ?? []) {
      if (time >= begin && time < end) context.fillRect(xOf(view, time) - 1, rowTop + BAR_HEIGHT - 2, 3, 4);
    }
  }
}

function paintGhost(scene: Scene, layout: TrackLayout, contents: Contents, ghost: Ghost): void {
  if (ghost.end < scene.view.begin || ghost.begin > endOf(scene.view)) return;
  const packedRow = ghost.of ? layout.rowOf[layout.timeline.indexOf(ghost.of)] : 0;
  const rowTop = topOfRow(layout, layout.lanes?.indexOf(ghost.label) ?? packedRow);
  paintBar(scene, { ...ghost, checked: true }, rowTop, paintOf(labelOf(contents, ghost.trackId, ghost.label)));
  outline(scene, ghost.begin, ghost.end, rowTop);
}
