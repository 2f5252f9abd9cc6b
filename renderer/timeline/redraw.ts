import { drawCurve } from '#app/annotation/curve-edits.ts';
import { rangeOf, rescaled } from '#app/annotation/curve.ts';
import { Stroke } from '#app/annotation/stroke.ts';
import type { CurveTrack } from '#app/annotation/track.ts';
import { stopRating } from '../affect/rating.ts';
import type { Drag } from '../controls/pointer.ts';
import { edit } from '../editing/saving.ts';
import { activateLane } from '../editing/workspace.ts';
import type { Pointer } from './drag.ts';
import { useLanes } from './lanes-state.ts';
import type { TrackLayout } from './layout.ts';
import { heightsIn } from './paint-line.ts';
import { clamp } from './view.ts';

/** A drag that draws a curve anew wherever it passes, or rubs it out. `y` is from the top of the first lane. */
export function redraw(
  layout: TrackLayout,
  track: CurveTrack,
  time: number,
  y: number,
  erases: boolean,
): Drag<Pointer> {
  const range = rangeOf(track.curve);
  const valueAt = (height: number): number | null =>
    erases ? null : clamp(rescaled(height, heightsIn(layout), range), ...range);
  const stroke = new Stroke(track.curve.step, time, valueAt(y));
  return {
    move(pointer) {
      stopRating();
      stroke.lineTo(pointer.time, valueAt(pointer.y + useLanes.getState().scrollTop));
      useLanes.setState({ sketches: [{ trackId: track.id, ...stroke.patch() }] });
    },
    drop() {
      edit(erases ? 'Erase part of a curve' : 'Redraw curve', (contents) => drawCurve(contents, track, stroke.patch()));
      activateLane(track.id, '');
    },
  };
}
