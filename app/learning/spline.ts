import { bisect } from '../annotation/timeline.ts';

/**
 * The monotone cubic through at least one knot, after Fritsch and Butland. Between two knots it stays between their
 * values, where a natural spline would swing past the end of a scale. It is level beyond its ends. `places` ascend.
 */
export function monotoneSpline(places: ArrayLike<number>, values: ArrayLike<number>): (place: number) => number {
  const last = places.length - 1;
  const slopes = new Float64Array(places.length);
  for (let knot = 1; knot < last; knot++) {
    const [before, after] = [places[knot] - places[knot - 1], places[knot + 1] - places[knot]];
    const [arriving, leaving] = [(values[knot] - values[knot - 1]) / before, (values[knot + 1] - values[knot]) / after];
    if (arriving * leaving <= 0) continue;
    slopes[knot] = (3 * (before + after)) / ((2 * after + before) / arriving + (after + 2 * before) / leaving);
  }
  return (place) => {
    if (place <= places[0]) return values[0];
    if (place >= places[last]) return values[last];
    const knot = bisect(last, (index) => places[index + 1] > place);
    const width = places[knot + 1] - places[knot];
    const share = (place - places[knot]) / width;
    const bend = width * share * (1 - share) * (slopes[knot] * (1 - share) - slopes[knot + 1] * share);
    return values[knot] + (values[knot + 1] - values[knot]) * share ** 2 * (3 - 2 * share) + bend;
  };
}
