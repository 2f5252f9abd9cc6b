import { fromSeconds, type Span } from '../../annotation/time.ts';
import type { Plane } from '../../signal/optical-flow.ts';
import { compose, warp, type Point, type Similarity } from '../../signal/warp.ts';
import { around, centreOf, crop, nearness, type Area, type Size } from '../faces/areas.ts';
import { distinct, onPicture, type Detection, type Detector, type Pane } from '../faces/detection/detector.ts';
import type { Frame, Picture, RgbImage } from '../inputs.ts';
import {
  headShift,
  PLANE_SIDE,
  planeChange,
  poseOf,
  reducedPlane,
  scaleOf,
  steadyPose,
  STEADYING_REACH,
  type Sighting,
} from './head-pose.ts';

/** An image of part of the upright face, in eye distances from the mouth: within 1 sideways and up, and 1.1 down. */
export interface MouthView extends Size {
  readonly left: number;
  readonly top: number;
  readonly pixelsPerEyeDistance: number;
}

export interface MouthFrame extends Span {
  /** When this face came into sight. It changes at a cut. */
  readonly since: number;
  /** From the upright face to the picture. */
  readonly pose: Similarity;
  /** The view, newly made, and moved by a small `offset` in eye distances. */
  cut(offset?: Point): RgbImage;
}

/** The side, in eye distances, of the square about the mouth that is kept of each frame until its pose is known. */
const SURROUNDINGS = 2.5;
/** The square stays until the mouth is this share of its side off centre, or the face this much larger or smaller. */
const SLACK = 0.05;
const DETECTION_PACE = fromSeconds(0.3);
/** While no face is in sight. */
const SEARCH_PACE = fromSeconds(0.1);
/** A change of this many levels from one frame to the next is a cut, perhaps to another face in the same place. */
const SUDDEN_CHANGE = 18;
/** The nearness below which a face is another one, or the same in another shot. */
const SAME_FACE = 0.6;
/** Lips can be read on a face that fills this share of the picture's shorter side. */
const LEAST_FACE = 0.15;

/** From pixels of a view to the upright face. */
export function viewToFace({ left, top, pixelsPerEyeDistance }: MouthView): Similarity {
  return { cos: 1 / pixelsPerEyeDistance, sin: 0, shift: { x: left, y: top } };
}

/**
 * The mouth of the most prominent face, upright, at one size and steady, in each frame of `within` that shows one.
 * It holds under two seconds of small patches, however long the picture is.
 */
export async function* followMouth(
  picture: Picture,
  detector: Detector,
  view: MouthView,
  within?: Span,
): AsyncGenerator<MouthFrame> {
  let take: Take | undefined;
  let looked = -Infinity;
  const look = async (frame: Frame, panes: readonly Pane[]): Promise<Detection | undefined> => {
    const found: Detection[] = [];
    for (const pane of panes) {
      const candidates = await detector.scan(crop(frame, picture, pane.area, pane.input));
      found.push(...candidates.map((each) => onPicture(each, pane)));
    }
    const prominence = ({ area, score }: Detection): number => area.height * score ** 2;
    return distinct(found).sort((first, second) => prominence(second) - prominence(first))[0];
  };
  const scale = detector.easyHeight / (LEAST_FACE * Math.min(picture.width, picture.height));

  for await (const frame of picture.frames(within?.begin)) {
    if (within && frame.begin >= within.end) break;
    if (within && frame.end <= within.begin) continue;
    const isSudden = take?.advance(frame) ?? false;
    if (isSudden || frame.begin - looked >= (take ? DETECTION_PACE : SEARCH_PACE)) {
      looked = frame.begin;
      const again = take && !isSudden && (await look(frame, [detector.paneAround(take.face)]));
      if (take && again && nearness(take.face, again.area) >= SAME_FACE) take.sight(frame, again);
      else {
        if (take) yield* take.release(frame.begin);
        const glimpsed = await look(frame, detector.panes(picture, scale));
        // Landmarks depend a little on the size at which a face is read, so all come from the same kind of pane.
        const face = glimpsed && (await look(frame, [detector.paneAround(glimpsed.area)]));
        take = face && new Take(picture, view, frame, face);
      }
    }
    if (take) yield* take.release(frame.begin - STEADYING_REACH);
  }
  if (take) yield* take.release(Infinity);
}

interface Held extends Span {
  readonly patch: RgbImage;
  readonly area: Area;
  readonly travel: Point;
}

/** One face, for as long as it is followed without a break. */
class Take {
  face: Area;
  readonly #picture: Size;
  readonly #view: MouthView;
  readonly #side: number;
  readonly #since: number;
  readonly #held: Held[] = [];
  #sightings: Sighting[] = [];
  #travel: Point = { x: 0, y: 0 };
  #area: Area;
  #plane!: Plane;

  constructor(picture: Size, view: MouthView, frame: Frame, face: Detection) {
    this.#picture = picture;
    this.#view = view;
    this.#since = frame.begin;
    this.#side = PLANE_SIDE * Math.ceil((SURROUNDINGS * view.pixelsPerEyeDistance) / PLANE_SIDE);
    this.#area = surroundingsOf(poseOf(face.landmarks));
    this.face = face.area;
    this.#hold(frame, this.#draw(frame));
    this.sight(frame, face);
  }

  /** Whether the picture changed suddenly. */
  advance(frame: Frame): boolean {
    const before = this.#plane;
    const patch = this.#draw(frame);
    const isSudden = planeChange(before, this.#plane) > SUDDEN_CHANGE;
    const shift = isSudden ? { x: 0, y: 0 } : headShift(before, this.#plane);
    const pixels = this.#area.width / PLANE_SIDE;
    const onwards = ({ x, y }: Point): Point => ({ x: x + shift.x * pixels, y: y + shift.y * pixels });
    this.#travel = onwards(this.#travel);
    this.face = { ...this.face, ...onwards(this.face) };
    this.#hold(frame, patch);

    const wanted = surroundingsOf(steadyPose(this.#sightings, frame.begin, this.#travel));
    const [from, to] = [centreOf(this.#area), centreOf(wanted)];
    if (Math.hypot(to.x - from.x, to.y - from.y, wanted.width - this.#area.width) > SLACK * wanted.width) {
      this.#area = wanted;
      this.#draw(frame);
    }
    return isSudden;
  }

  sight({ begin: time }: Frame, { area, landmarks }: Detection): void {
    const { x, y } = this.#travel;
    this.face = area;
    this.#sightings = this.#sightings.filter((each) => time - each.time <= 2 * STEADYING_REACH);
    this.#sightings.push({ time, landmarks: landmarks.map((point) => ({ x: point.x - x, y: point.y - y })) });
  }

  /** The frames that begin before `until`. */
  *release(until: number): Generator<MouthFrame> {
    const view = this.#view;
    while (this.#held.length > 0 && this.#held[0].begin < until) {
      const { begin, end, patch, area, travel } = this.#held.shift()!;
      const pose = steadyPose(this.#sightings, begin, travel);
      const zoom = patch.width / area.width;
      const toPatch = { cos: zoom, sin: 0, shift: { x: -area.x * zoom, y: -area.y * zoom } };
      const cut = (shift: Point = { x: 0, y: 0 }): RgbImage =>
        warp(patch, compose(viewToFace(view), { cos: 1, sin: 0, shift }, pose, toPatch), view.width, view.height);
      yield { begin, end, since: this.#since, pose, cut };
    }
  }

  #draw(frame: Frame): RgbImage {
    const patch = crop(frame, this.#picture, this.#area, { width: this.#side, height: this.#side });
    this.#plane = reducedPlane(patch);
    return patch;
  }

  #hold({ begin, end }: Frame, patch: RgbImage): void {
    this.#held.push({ begin, end, patch, area: this.#area, travel: this.#travel });
  }
}

function surroundingsOf(pose: Similarity): Area {
  const side = SURROUNDINGS * scaleOf(pose);
  return around(pose.shift, side, side);
}
