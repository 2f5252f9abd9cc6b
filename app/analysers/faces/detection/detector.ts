import type { Point } from '../../../signal/warp.ts';
import type { RgbImage } from '../../inputs.ts';
import { around, centreOf, extentOf, intersection, type Area, type Size } from '../areas.ts';

export interface Detection {
  /** From the hairline to the chin. */
  readonly area: Area;
  /** From left to right on the picture: two eyes, the tip of the nose, two corners of the mouth. */
  readonly landmarks: readonly Point[];
  readonly score: number;
}

/** A part of the picture, and the size at which the network reads it. */
export interface Pane {
  readonly area: Area;
  readonly input: Size;
}

export interface Detector {
  /** The face height, in input pixels, from which it finds nearly every face. */
  readonly easyHeight: number;
  /** Panes that cover a picture at about `scale` input pixels to each of its own. */
  panes(picture: Size, scale: number): Pane[];
  /** The cheapest pane in which a face is found again after it has moved a little. */
  paneAround(face: Area): Pane;
  /** Every candidate above the model's `faintScore`, in pixels of the image. One face gives several. */
  scan(image: RgbImage): Promise<Detection[]>;
}

/** Every detector reads a square of this side in one pass. */
export const CLOSE_UP_SIDE = 192;

/** The share of the smaller of two candidates that must lie in the other for them to be one face. */
const SAME_FACE = 0.5;

/** The best candidate for each face, best first. */
export function distinct(candidates: readonly Detection[]): Detection[] {
  const faces: Detection[] = [];
  for (const candidate of candidates.toSorted((first, second) => second.score - first.score)) {
    const repeats = ({ area }: Detection): boolean =>
      extentOf(intersection(area, candidate.area)) > SAME_FACE * Math.min(extentOf(area), extentOf(candidate.area));
    if (!faces.some(repeats)) faces.push(candidate);
  }
  return faces;
}

/** A pane of so many face heights, read at `side` pixels. */
export function squareAround(face: Area, faces: number, side: number): Pane {
  return {
    area: around(centreOf(face), faces * face.height, faces * face.height),
    input: { width: side, height: side },
  };
}

/** From pixels of a pane's input to pixels of the picture. */
export function onPicture({ area, landmarks, score }: Detection, pane: Pane): Detection {
  const [across, down] = [pane.area.width / pane.input.width, pane.area.height / pane.input.height];
  const place = ({ x, y }: Point): Point => ({ x: pane.area.x + x * across, y: pane.area.y + y * down });
  return {
    area: { ...place(area), width: area.width * across, height: area.height * down },
    landmarks: landmarks.map(place),
    score,
  };
}
