import type { Box } from '../../annotation/box.ts';
import { fromSeconds, toSeconds } from '../../annotation/time.ts';
import { blankImage } from '../../signal/image.ts';
import type { Plane } from '../../signal/optical-flow.ts';
import type { Rows } from '../../signal/rows.ts';
import { meanPoint } from '../../signal/warp.ts';
import { type Area, centreOf, nearness, type Size, toBox } from '../faces/areas.ts';
import type { Detection } from '../faces/detection/detector.ts';
import type { Frame } from '../inputs.ts';
import { MOUTH_ROW, opening, planeOf, SIDE } from './lip-motion.ts';

/** The side of the patch, in heights of the face. It reaches from the eyes to the chin. */
const REACH = 0.64;
/** A patch that leaves the picture above this share of its height has lost the lower lip. */
const LIPS_END = 0.85;
/** Lips cannot be read on a face of fewer pixels. */
const LEAST_HEIGHT = 28;
/** Only so many of the largest faces are watched, so that a crowd costs no more than a panel. */
const MOST_FACES = 9;
/** Frames that come sooner than this after the last one read are passed over. */
const PACE = fromSeconds(0.03);
/** The nearness of a face to its patch below which the patch is moved, and below which it is another face. */
const IN_PLACE = 0.85;
const SAME_FACE = 0.4;

/** The columns of a reading: two times in seconds, the place of the mouth from 0 to 1, and how far it opened in between. */
export const READING = { begin: 0, end: 1, x: 2, y: 3, opening: 4, width: 5 } as const;

interface Watched {
  readonly area: Area;
  readonly region: Box;
  readonly grey: Plane;
}

/** Reads the motion of every mouth from frame to frame. It keeps one small patch a face, and a few numbers a frame. */
export class Mouths {
  readonly #picture: Size;
  readonly #patch = blankImage(SIDE, SIDE);
  readonly #readings: number[] = [];
  #watched: Watched[] = [];
  #last = -Infinity;

  constructor(picture: Size) {
    this.#picture = picture;
  }

  /** A row for each mouth and step between frames, in order of time. */
  get readings(): Rows {
    return { data: Float32Array.from(this.#readings), width: READING.width };
  }

  see(frame: Frame, faces: readonly Detection[]): void {
    if (frame.begin - this.#last < PACE) return;
    this.#watched = faces
      .filter(({ area }) => area.height >= LEAST_HEIGHT)
      .sort((first, second) => second.area.height - first.area.height)
      .slice(0, MOST_FACES)
      .map((face) => this.#follow(frame, face));
    this.#last = frame.begin;
  }

  /** Both patches of a step are cut at one place, so that the detector's jitter is never read as motion. */
  #follow(frame: Frame, face: Detection): Watched {
    const near = ({ area }: Watched): number => nearness(area, face.area);
    const before = this.#watched.toSorted((first, second) => near(second) - near(first)).at(0);
    if (before && near(before) >= SAME_FACE) {
      const grey = this.#cut(frame, before.region);
      const { x, y } = centreOf(before.region);
      const isWhole = before.region.y + LIPS_END * before.region.height <= 1;
      if (isWhole) this.#readings.push(toSeconds(this.#last), toSeconds(frame.begin), x, y, opening(before.grey, grey));
      if (near(before) >= IN_PLACE) return { ...before, grey };
    }
    const mouth = meanPoint(face.landmarks.slice(3));
    const side = REACH * face.area.height;
    const square = { x: mouth.x - side / 2, y: mouth.y - (side * MOUTH_ROW) / SIDE, width: side, height: side };
    const region = toBox(square, this.#picture);
    return { area: face.area, region, grey: this.#cut(frame, region) };
  }

  #cut(frame: Frame, region: Box): Plane {
    frame.draw(this.#patch, region);
    return planeOf(this.#patch);
  }
}
