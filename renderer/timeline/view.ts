import { create } from 'zustand';
import { micros, type Micros, type Span } from '#app/annotation/time.ts';

/** The stretch of the recording that the timeline shows. */
export interface View {
  readonly begin: number;
  /** Microseconds a pixel. */
  readonly scale: number;
  readonly width: number;
  /** How much there is to show: the media, and any segments beyond it. */
  readonly length: number;
}

/** A millisecond is then 50 pixels wide. */
const FINEST_SCALE = 20;
/** A recording opens on at most this much, in which turns can be told apart: two minutes. */
const FIRST_SPAN = 120e6;
const SHORTEST_LENGTH = 1e5;
/** The share of the view kept between what is revealed and the edge. */
const MARGIN = 0.08;

export const useView = create<View>(() => ({ begin: 0, scale: 1e5, width: 1000, length: FIRST_SPAN }));

/** Whether a pointer is down on the timeline. Nothing but the user moves the view then. */
let held = false;

export function holdView(isHeld: boolean): void {
  held = isHeld;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

function update(fields: Partial<View>): void {
  const { begin, scale: wanted, width, length } = { ...useView.getState(), ...fields };
  const scale = clamp(wanted, FINEST_SCALE, length / width);
  useView.setState({ begin: clamp(begin, 0, length - scale * width), scale, width, length });
}

export function xOf({ begin, scale }: View, time: number): number {
  return (time - begin) / scale;
}

export function timeAt({ begin, scale, length }: View, x: number): Micros {
  return micros(clamp(begin + x * scale, 0, length));
}

export function endOf({ begin, scale, width }: View): number {
  return begin + scale * width;
}

export function resetView(length: number): void {
  update({ begin: 0, scale: FIRST_SPAN / useView.getState().width, length: Math.max(SHORTEST_LENGTH, length) });
}

export function restoreView({ begin, scale }: Pick<View, 'begin' | 'scale'>): void {
  update({ begin, scale });
}

/** Makes room for segments that lie beyond the media, or that have none. */
export function extendView(length: number): void {
  const view = useView.getState();
  if (length > view.length)
    update({ length, scale: view.length > SHORTEST_LENGTH ? view.scale : FIRST_SPAN / view.width });
}

/** The same stretch stays in view. */
export function resizeView(width: number): void {
  const view = useView.getState();
  if (width > 0) update({ width, scale: (view.scale * view.width) / width });
}

export function panBy(pixels: number): void {
  const { begin, scale } = useView.getState();
  update({ begin: begin + pixels * scale });
}

export function centreOn(time: number): void {
  const { scale, width } = useView.getState();
  update({ begin: time - (scale * width) / 2 });
}

/** The time under `x` stays under it. */
export function zoomAbout(x: number, factor: number): void {
  const view = useView.getState();
  const scale = clamp(view.scale / factor, FINEST_SCALE, view.length / view.width);
  update({ scale, begin: view.begin + x * (view.scale - scale) });
}

export function zoomTo({ begin, end }: Span): void {
  update({ scale: (end - begin) / (1 - 2 * MARGIN) / useView.getState().width });
  centreOn((begin + end) / 2);
}

/** Pans to a span, unless it is in view already. The zoom is the user's, and stays. */
export function reveal({ begin, end }: Span): void {
  const view = useView.getState();
  const visible = view.scale * view.width;
  const isWide = end - begin > visible * (1 - 2 * MARGIN);
  const isInView = isWide ? begin < endOf(view) && end > view.begin : begin >= view.begin && end <= endOf(view);
  if (held || isInView) return;
  // Work goes forwards, so a step forwards brings a whole new page.
  if (isWide || begin > view.begin) update({ begin: begin - visible * MARGIN });
  else centreOn((begin + end) / 2);
}

/** Turns the page when the playhead runs off it. Someone who has panned away from the playhead is left there. */
export function followPlayhead(before: Micros, time: Micros): void {
  const view = useView.getState();
  if (before >= view.begin && before <= endOf(view)) reveal({ begin: time, end: time });
}
