import { flow, moveBack, type Plane, type Window } from '../../signal/optical-flow.ts';
import { fitSimilarity, type Point, type Similarity } from '../../signal/warp.ts';
import type { RgbImage } from '../inputs.ts';

/** A detector's landmarks on an upright face. The unit is the distance between the eyes, and the mouth is at zero. */
export const UPRIGHT: readonly Point[] = [
  { x: -0.5, y: -1.15 },
  { x: 0.5, y: -1.15 },
  { x: 0, y: -0.55 },
  { x: -0.41, y: 0 },
  { x: 0.41, y: 0 },
];

/** Pixels each way in the plane on which the head is followed. */
export const PLANE_SIDE = 32;
/** The nose and cheeks in that plane, which neither blink nor speak. */
const RIGID: Window = { left: 7, top: 4, right: 25, bottom: 12 };
/** Squared gradients, in levels, that are no more than noise. */
const STIFFNESS = 0.3;
/** Each round of following reaches a pixel or two further. */
const ROUNDS = 3;
/** A step of fewer pixels needs no further round. */
const SETTLED = 0.2;
/** Landmarks are averaged over about this many microseconds either way, which is longer than any syllable. */
const STEADYING = 600_000;
/** Those further off than this have no weight to speak of. */
export const STEADYING_REACH = 2.5 * STEADYING;

/** Landmarks at one time, less the way that the head had travelled by then. */
export interface Sighting {
  readonly time: number;
  readonly landmarks: readonly Point[];
}

/** From the upright face to the picture. */
export function poseOf(landmarks: readonly Point[]): Similarity {
  return fitSimilarity(UPRIGHT, landmarks);
}

/** Pixels of the picture from one eye to the other. */
export function scaleOf({ cos, sin }: Similarity): number {
  return Math.hypot(cos, sin);
}

/** Quick motion comes from `travel`, which does not jitter, and the rest from the sightings, which do not drift. */
export function steadyPose(sightings: readonly Sighting[], time: number, travel: Point): Similarity {
  const distances = sightings.map((each) => ((each.time - time) / STEADYING) ** 2 / 2);
  const nearest = Math.min(...distances);
  const weights = distances.map((distance) => Math.exp(nearest - distance));
  const total = weights.reduce((sum, weight) => sum + weight);
  const along = (landmark: number, axis: keyof Point): number =>
    sightings.reduce((sum, each, at) => sum + weights[at] * each.landmarks[landmark][axis], 0) / total + travel[axis];
  return poseOf(UPRIGHT.map((_, landmark) => ({ x: along(landmark, 'x'), y: along(landmark, 'y') })));
}

/** The green of a square whose side is a multiple of the plane's. */
export function reducedPlane({ data, width }: RgbImage): Plane {
  const values = new Float32Array(PLANE_SIDE * PLANE_SIDE);
  const factor = width / PLANE_SIDE;
  const share = 1 / factor ** 2;
  for (let row = 0, at = 1; row < width; row++) {
    const first = Math.floor(row / factor) * PLANE_SIDE;
    for (let column = 0; column < PLANE_SIDE; column++) {
      let sum = 0;
      for (let part = 0; part < factor; part++, at += 3) sum += data[at];
      values[first + column] += share * sum;
    }
  }
  return { values, side: PLANE_SIDE };
}

const moved: Plane = { values: new Float32Array(PLANE_SIDE * PLANE_SIDE), side: PLANE_SIDE };

/** How far the head moved, in pixels of the planes. */
export function headShift(before: Plane, after: Plane): Point {
  const shift = { x: 0, y: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    if (round > 0) moveBack(after, shift, moved);
    const { x, y } = flow(before, round === 0 ? after : moved, RIGID, STIFFNESS);
    shift.x += x;
    shift.y += y;
    if (Math.hypot(x, y) < SETTLED) break;
  }
  return shift;
}

/** The mean difference between two planes, in levels. */
export function planeChange({ values: before }: Plane, { values: after }: Plane): number {
  let sum = 0;
  for (let at = 0; at < before.length; at++) sum += Math.abs(after[at] - before[at]);
  return sum / before.length;
}
