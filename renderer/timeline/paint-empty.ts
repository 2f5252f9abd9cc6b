import { bisect } from '#app/annotation/timeline.ts';
import type { TrackLayout } from './layout.ts';
import type { Scene } from './paint-segments.ts';
import { endOf, xOf } from './view.ts';

/** Pixels between the strokes. */
const HATCH = 7;

/** Hatches the stretches of a track that someone has marked as empty. */
export function paintEmpty({ context, view, inks, ...seen }: Scene, layout: TrackLayout): void {
  const { silences = [] } = layout.track;
  const first = bisect(silences.length, (at) => silences[at].end > view.begin);
  const last = bisect(silences.length, (at) => silences[at].begin >= endOf(view));
  if (first >= last) return;
  const [top, bottom] = [Math.max(layout.top, seen.top), Math.min(layout.bottom - 1, seen.bottom)];
  const height = bottom - top;
  context.save();
  context.beginPath();
  for (const { begin, end } of silences.slice(first, last)) {
    const left = Math.round(Math.max(0, xOf(view, begin)));
    context.rect(left, top, Math.max(1, Math.round(Math.min(view.width, xOf(view, end))) - left), height);
  }
  context.clip();
  context.beginPath();
  for (let x = -height; x < view.width; x += HATCH) {
    context.moveTo(x, bottom);
    context.lineTo(x + height, top);
  }
  context.strokeStyle = inks.wave;
  context.globalAlpha = 0.5;
  context.lineWidth = 1;
  context.stroke();
  context.restore();
}
