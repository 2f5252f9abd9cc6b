import type { Contents } from '#app/annotation/contents.ts';
import { drawnOn, foundOn } from '#app/annotation/ratings.ts';
import type { CurveTrack } from '#app/annotation/track.ts';
import { useAffect } from '../affect/affect-state.ts';
import { colourOf } from '../affect/comparison.ts';
import { useLanes } from './lanes-state.ts';
import type { TrackLayout } from './layout.ts';
import { MACHINE_DASHES, paintLine, paintMiddle } from './paint-line.ts';
import type { Scene } from './paint-segments.ts';
import { xOf } from './view.ts';

/** What people have drawn of a curve, and are drawing. On a curve of affect, the machine's values too. */
export function paintDrawing(
  { context, view, inks }: Scene,
  { top, bottom }: TrackLayout,
  contents: Contents,
  track: CurveTrack,
): void {
  const plot = { context, view, top, bottom };
  const sketch = useLanes.getState().sketches.find(({ trackId }) => trackId === track.id);
  const colour = track.curve.axis ? colourOf(contents, track) : inks.text;
  if (track.curve.axis) {
    paintMiddle(plot, inks.line);
    // A rating that follows someone else's would make the agreement worthless.
    if (useAffect.getState().isRating && !sketch) return;
    paintLine(plot, foundOn(track), { colour, width: 1.5, dashes: MACHINE_DASHES });
  }
  const drawn = drawnOn(contents, track);
  paintLine(plot, drawn, { colour, width: 2 });
  if (!sketch?.values.length) return;
  const { first, values } = sketch;
  const [left, right] = [first, first + values.length].map((index) => xOf(view, index * drawn.step));
  context.fillStyle = inks.surface;
  if (!useAffect.getState().isRating) context.fillRect(left, top, right - left, bottom - top - 1);
  const samples = Float64Array.from(values, (value) => value ?? NaN);
  paintLine(plot, { ...drawn, samples }, { colour, width: 2 }, first);
}
