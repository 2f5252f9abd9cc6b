import { nearestFrame, type FrameTimes } from '../../../annotation/frames.ts';
import { span, support, type Span } from '../../../annotation/time.ts';

/** The times at which a recording can be cut, in order, from zero to its end. A cell lies between two of them. */
export type CutPoints = Float64Array;

/** Microseconds. A frame that is shown for longer than this, or sound with no picture, is cut in even steps. */
const LONGEST_CELL = 100_000;
const EVEN_STEP = { picture: 40_000, sound: 20_000 };

/** The starts of the frames, so that a summary is made of whole frames and its sound is cut at the same instants. */
export function cutPointsOf(frames: FrameTimes | null, duration: number): CutPoints {
  const points = [0];
  for (const time of [...(frames ?? []).filter((each) => each > 0 && each < duration), duration]) {
    const last = points.at(-1)!;
    const parts = time - last > LONGEST_CELL ? Math.round((time - last) / EVEN_STEP[frames ? 'picture' : 'sound']) : 1;
    for (let part = 1; part <= parts; part++) points.push(Math.round(last + ((time - last) * part) / parts));
  }
  return Float64Array.from(points);
}

/** The time that spans cover, with each end moved to the nearest cut point. */
export function snapped(spans: readonly Span[], points: CutPoints): Span[] {
  const nearest = (time: number): number => points[nearestFrame(points, time)];
  return support(
    spans.map(({ begin, end }) => span(nearest(begin), nearest(end))).filter(({ begin, end }) => end > begin),
  );
}
