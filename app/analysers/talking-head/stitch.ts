import { compose, inverse, transform, warp, type Similarity } from '../../signal/warp.ts';
import type { RgbImage } from '../inputs.ts';
import { viewToFace, type MouthView } from '../lips/follow-mouth.ts';
import { scaleOf } from '../lips/head-pose.ts';

/** The oval that is replaced, in eye distances: how far its centre is below the mouth, and its two radii. */
const OVAL = { drop: 0.27, across: 0.85, down: 0.76 };
/** Beyond this share of the way to its edge, the mouth fades into the face. */
const RIM = 0.68;
/** Light varies slowly round the rim. Quicker waves would carry the edge of the chin into the lips. */
const HARMONICS = 2;
const WAVES = 1 + 2 * HARMONICS;

interface Spot {
  /** Where the pixel is in the bytes of the face, and of the mouth once it is laid over the oval. */
  readonly inFace: number;
  readonly inMouth: number;
  readonly opacity: number;
  /** How much it counts as part of the rim. */
  readonly rim: number;
  /** The value here of each harmonic function of the disc. */
  readonly waves: readonly number[];
}

/**
 * Gives a function that writes a mouth into a copy of the face. As in Poisson editing, a harmonic function is added to
 * the mouth so that it meets the face's own colours all round the rim.
 */
export function stitcher(
  face: RgbImage,
  pose: Similarity,
  view: MouthView,
): (mouth: RgbImage, target: RgbImage) => void {
  const centre = transform(pose, { x: 0, y: OVAL.drop });
  const reach = Math.ceil(OVAL.across * scaleOf(pose)) + 1;
  const corner = { cos: 1, sin: 0, shift: { x: Math.round(centre.x) - reach, y: Math.round(centre.y) - reach } };
  const toView = compose(corner, inverse(pose), inverse(viewToFace(view)));
  const spots = spotsOf(face, corner, compose(corner, inverse(pose)), 2 * reach);
  const rim = spots.filter((spot) => spot.rim > 0);
  const norms = Array.from({ length: WAVES }, (_, wave) =>
    rim.reduce((sum, spot) => sum + spot.rim * spot.waves[wave] ** 2, 0),
  );
  const amounts = new Float64Array(WAVES);
  return (mouth, target) => {
    const laid = warp(mouth, toView, 2 * reach, 2 * reach).data;
    const levels = new Uint8ClampedArray(target.data.buffer, target.data.byteOffset, target.data.length);
    for (let channel = 0; channel < 3; channel++) {
      amounts.fill(0);
      for (const { inFace, inMouth, rim: weight, waves } of rim) {
        const difference = weight * (face.data[inFace + channel] - laid[inMouth + channel]);
        for (let wave = 0; wave < WAVES; wave++) amounts[wave] += (difference * waves[wave]) / norms[wave];
      }
      for (const { inFace, inMouth, opacity, waves } of spots) {
        let level = laid[inMouth + channel];
        for (let wave = 0; wave < WAVES; wave++) level += amounts[wave] * waves[wave];
        levels[inFace + channel] = opacity * level + (1 - opacity) * face.data[inFace + channel];
      }
    }
  };
}

function spotsOf(face: RgbImage, { shift }: Similarity, toUpright: Similarity, side: number): Spot[] {
  const spots: Spot[] = [];
  for (let row = Math.max(0, -shift.y); row < Math.min(side, face.height - shift.y); row++) {
    for (let column = Math.max(0, -shift.x); column < Math.min(side, face.width - shift.x); column++) {
      const upright = transform(toUpright, { x: column + 0.5, y: row + 0.5 });
      const [x, y] = [upright.x / OVAL.across, (upright.y - OVAL.drop) / OVAL.down];
      const [radius, angle] = [Math.hypot(x, y), Math.atan2(y, x)];
      if (radius >= 1) continue;
      const opacity = (1 + Math.cos((Math.PI * Math.max(0, radius - RIM)) / (1 - RIM))) / 2;
      const waves = Array.from({ length: WAVES }, (_, wave) => {
        const order = Math.ceil(wave / 2);
        return radius ** order * (wave % 2 ? Math.sin : Math.cos)(order * angle);
      });
      const inFace = 3 * ((row + shift.y) * face.width + column + shift.x);
      spots.push({ inFace, inMouth: 3 * (row * side + column), opacity, rim: opacity * (1 - opacity), waves });
    }
  }
  return spots;
}
