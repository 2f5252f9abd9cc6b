import { rescaled, type Samples } from '#app/annotation/curve.ts';
import type { Line } from '#app/annotation/ratings.ts';
import type { Range } from '#app/annotation/track.ts';
import { clamp, endOf, xOf, type View } from './view.ts';

/** Pixels between the ends of a curve's scale and the edges of its lane. */
const MARGIN = 3;
export const MACHINE_DASHES = [5, 3];

export interface Plot {
  readonly context: CanvasRenderingContext2D;
  readonly view: View;
  readonly top: number;
  readonly bottom: number;
}

export interface Pen {
  readonly colour: string;
  readonly width: number;
  readonly dashes?: number[];
}

/** Where the low and the high end of a scale lie in a lane. */
export function heightsIn({ top, bottom }: Pick<Plot, 'top' | 'bottom'>): Range {
  return [bottom - 1 - MARGIN, top + MARGIN];
}

export function paintMiddle({ context, view, top, bottom }: Plot, colour: string): void {
  context.fillStyle = colour;
  context.fillRect(0, Math.floor((top + bottom - 1) / 2), view.width, 1);
}

/** Visits the steps in view or, where many share a pixel, each such bundle. */
function eachColumn(
  { view }: Plot,
  step: number,
  first: number,
  length: number,
  visit: (from: number, to: number) => void,
): void {
  const stride = Math.max(1, Math.floor(view.scale / step));
  const end = Math.min(length, Math.ceil(endOf(view) / step) + 1 - first);
  for (let from = Math.max(0, Math.floor(view.begin / step / stride) * stride - first); from < end; from += stride) {
    visit(from, Math.min(length, from + stride));
  }
}

/** It breaks where there are no values. `first` is the index in the curve of the first sample. */
export function paintLine(plot: Plot, { step, range, samples }: Line, pen: Pen, first = 0): void {
  const { context, view } = plot;
  const heights = heightsIn(plot);
  const yOf = (value: number): number => rescaled(clamp(value, ...range), range, heights);
  let lastY = NaN;
  context.beginPath();
  eachColumn(plot, step, first, samples.length, (from, to) => {
    let least = Infinity;
    let most = -Infinity;
    for (let at = from; at < to; at++) {
      if (samples[at] < least) least = samples[at];
      if (samples[at] > most) most = samples[at];
    }
    if (least > most) return void (lastY = NaN);
    const [x, high, low] = [xOf(view, (first + from) * step), yOf(most), yOf(least)];
    const [near, far] = Math.abs(lastY - high) < Math.abs(lastY - low) ? [high, low] : [low, high];
    if (Number.isNaN(lastY)) context.moveTo(x, near);
    else context.lineTo(x, near);
    if (far !== near) context.lineTo(x, far);
    // The last value of a run holds for its step.
    if (Number.isNaN(samples[to] ?? NaN)) context.lineTo(Math.max(x + 1, xOf(view, (first + to) * step)), far);
    lastY = far;
  });
  context.strokeStyle = pen.colour;
  context.lineWidth = pen.width;
  context.lineJoin = 'bevel';
  context.setLineDash(pen.dashes ?? []);
  context.stroke();
  context.setLineDash([]);
}

/** Shades as far as `spread` on either side of a line. */
export function paintBand(plot: Plot, { step, range, samples }: Line, spread: Samples, colour: string): void {
  const { context, view } = plot;
  const heights = heightsIn(plot);
  context.fillStyle = colour;
  eachColumn(plot, step, 0, samples.length, (from, to) => {
    if (!(spread[from] > 0)) return;
    const [low, high] = [-1, 1].map((side) => rescaled(samples[from] + side * spread[from], range, heights));
    const [left, right] = [from, to].map((index) => Math.round(xOf(view, (index - 0.5) * step)));
    context.fillRect(left, high, right - left, low - high);
  });
}
