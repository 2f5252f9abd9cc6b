import { unit, type WeightedVector } from '../../../learning/vectors.ts';
import { backProject, colourHistogram, lumaOf } from '../../../signal/colour.ts';
import type { RgbImage } from '../../inputs.ts';
import { around, centreOf, intersection, type Area } from '../areas.ts';
import { BUST, FACE_PIXELS, rowsOf, type Bust } from './bust.ts';

/** Steps in brightness between neighbouring pixels, in levels, that part plain cloth from folds and from patterns. */
const TEXTURE_STEPS = [3, 8, 20];
const TEXTURE_SHARE = 0.15;
const TEXTURE_BINS = TEXTURE_STEPS.length + 1;
/** A row or column is the edge of a pane or a caption if this share of it steps by this many levels. */
const SEAM = { share: 0.8, levels: 14 };
/** The cloth, in square face heights, that makes a full view of a costume, and the least worth describing. */
const AMPLE_CLOTH = 0.8;
const LEAST_CLOTH = 0.04;
/** Pixels that would count for less than this are not read. */
const LEAST_WEIGHT = 0.02;

/** A weight for each pixel of a bust, from its place in face heights: from the middle, and down from the hairline. */
function region(weightAt: (aside: number, down: number) => number): Float32Array {
  return Float32Array.from({ length: BUST.width * BUST.height }, (_, pixel) => {
    const [x, y] = [(pixel % BUST.width) + 0.5, Math.floor(pixel / BUST.width) + 0.5];
    const weight = weightAt(Math.abs(x - BUST.width / 2) / FACE_PIXELS, y / FACE_PIXELS);
    return weight < LEAST_WEIGHT ? 0 : weight;
  });
}

const CHEEKS = region((aside, down) => Number(aside < 0.25 && down > 0.3 && down < 0.75));
const BESIDE_HEAD = region((aside, down) => Number(aside > 0.65 && down < 0.85));
/** Widens from the collar to the shoulders, and fades towards the arms and the waist, where desks and hands come. */
const CHEST = region((aside, down) =>
  down > 0.95 && aside < 0.55 + 2 * (down - 0.95) ? Math.exp(-((aside / 1.1) ** 4) - ((down - 1) / 1.3) ** 4) : 0,
);

export interface Cloth {
  /** By colour: how surely it is cloth, and its share of the backdrop. */
  readonly isCloth: Float32Array;
  readonly backdrop: Float32Array;
  /** By pixel of the bust. */
  readonly weights: Float32Array;
  /** In square face heights. */
  readonly amount: number;
}

export function findCloth({ image, shown, others }: Bust): Cloth {
  const pane = paneOf(image, shown);
  const heads = others.map((face) => around(centreOf(face), 1.5 * face.width, 1.5 * face.height));
  const [chest, ...rest] = [CHEST, CHEEKS, BESIDE_HEAD].map((whole) => weightsOf(whole, pane, heads));
  const [onChest, onSkin, backdrop] = [chest, ...rest].map((weights) => colourHistogram(image, weights));
  const isCloth = onChest.map((share, bin) => share && (share / (share + onSkin[bin] + backdrop[bin])) ** 2);
  const weights = backProject(image, chest, isCloth);
  let sum = 0;
  for (let pixel = 0; pixel < weights.length; pixel++) sum += weights[pixel];
  return { isCloth, backdrop, weights, amount: sum / FACE_PIXELS ** 2 };
}

/** The share of each colour in the middle of the head. */
export function headColours({ image, shown }: Bust): Float32Array {
  return colourHistogram(image, weightsOf(CHEEKS, shown, []));
}

/** The colours and texture of the clothes, weighted by how much of them shows. Null where next to nothing does. */
export function describeCostume(bust: Bust): WeightedVector | null {
  const { image } = bust;
  const { weights: cloth, amount } = findCloth(bust);
  if (amount < LEAST_CLOTH) return null;
  // The cosine of two square-rooted histograms is their Bhattacharyya coefficient.
  const colours = colourHistogram(image, cloth).map((share) => Math.sqrt(share * (1 - TEXTURE_SHARE)));
  const texture = unit(textureHistogram(image, cloth).map(Math.sqrt)).map((root) => root * Math.sqrt(TEXTURE_SHARE));
  return { vector: unit(Float32Array.of(...colours, ...texture)), weight: Math.min(1, amount / AMPLE_CLOTH) };
}

function weightsOf(whole: Float32Array, pane: Area, hidden: readonly Area[]): Float32Array {
  const weights = new Float32Array(whole.length);
  for (const [from, to] of rowsOf(pane)) weights.set(whole.subarray(from, to), from);
  for (const [from, to] of hidden.flatMap(rowsOf)) weights.fill(0, from, to);
  return weights;
}

/** The part of the bust that no straight edge of a split screen, caption or letterbox parts from the face. */
function paneOf({ data }: RgbImage, shown: Area): Area {
  const isSeam = (first: number, along: number, count: number, across: number): boolean => {
    let steps = 0;
    for (let pixel = first; pixel < first + along * count; pixel += along) {
      const [before, after] = [3 * (pixel - across), 3 * (pixel + across)];
      let step = 0;
      for (let channel = 0; channel < 3; channel++)
        step = Math.max(step, Math.abs(data[before + channel] - data[after + channel]));
      if (step > SEAM.levels) steps++;
    }
    return steps > SEAM.share * count;
  };
  const [x, y] = [Math.ceil(shown.x), Math.ceil(shown.y)];
  const reach = Math.floor(FACE_PIXELS * 0.6);
  let [left, right, bottom] = [BUST.width / 2 - reach, BUST.width / 2 + reach, FACE_PIXELS];
  const isSide = (column: number): boolean => isSeam(y * BUST.width + column, BUST.width, Math.floor(shown.height), 1);
  while (left > 1 && !isSide(left)) left--;
  while (right < BUST.width - 2 && !isSide(right)) right++;
  const from = Math.max(x, left);
  const count = Math.floor(Math.min(shown.x + shown.width, right)) - from;
  while (bottom < BUST.height - 2 && !isSeam(bottom * BUST.width + from, 1, count, BUST.width)) bottom++;
  return intersection(shown, { x: left + 1, y: 0, width: right - left - 1, height: bottom });
}

/** Steps in brightness by their size, across and then down, which tells stripes from bands. */
function textureHistogram(image: RgbImage, weights: Float32Array): Float32Array {
  const luma = lumaOf(image);
  const histogram = new Float32Array(2 * TEXTURE_BINS);
  [1, image.width].forEach((neighbour, direction) => {
    for (let pixel = neighbour; pixel < luma.length; pixel++) {
      const step = Math.abs(luma[pixel] - luma[pixel - neighbour]);
      let bin = 0;
      while (step > TEXTURE_STEPS[bin]) bin++;
      histogram[direction * TEXTURE_BINS + bin] += Math.min(weights[pixel], weights[pixel - neighbour]);
    }
  });
  return histogram;
}
