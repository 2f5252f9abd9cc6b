import type { RgbImage } from '../analysers/inputs.ts';

const LUMA_BINS = 6;
/** Odd, so that greys have a bin of their own. */
const CHROMA_BINS = 7;
const COLOUR_BINS = LUMA_BINS * CHROMA_BINS * CHROMA_BINS;
/** Chroma is taken relative to luma, so that shade keeps a colour. This many levels more keep noise in blacks grey. */
const DARK_LEVELS = 40;
/** The relative chroma that lies halfway to the outermost bin. Most cloth and hair is duller, so bins crowd there. */
const HALFWAY_CHROMA = 0.3;

function lumaAt(data: Uint8Array, at: number): number {
  return 0.299 * data[at] + 0.587 * data[at + 1] + 0.114 * data[at + 2];
}

/** The brightness of each pixel, from 0 to 255 (BT.601). */
export function lumaOf({ data }: RgbImage): Float32Array {
  const luma = new Float32Array(data.length / 3);
  for (let pixel = 0; pixel < luma.length; pixel++) luma[pixel] = lumaAt(data, 3 * pixel);
  return luma;
}

function chromaPlace(difference: number, luma: number): number {
  const chroma = difference / (luma + DARK_LEVELS);
  return ((1 + chroma / (Math.abs(chroma) + HALFWAY_CHROMA)) / 2) * (CHROMA_BINS - 1);
}

/** Visits the eight bins around a pixel's colour with their shares of it, which sum to 1. */
function spread(data: Uint8Array, pixel: number, visit: (bin: number, share: number) => void): void {
  const luma = lumaAt(data, 3 * pixel);
  const light = (luma / 256) * (LUMA_BINS - 1);
  const red = chromaPlace(data[3 * pixel] - luma, luma);
  const blue = chromaPlace(data[3 * pixel + 2] - luma, luma);
  for (let corner = 0; corner < 8; corner++) {
    const lightBin = Math.floor(light) + (corner & 1);
    const redBin = Math.floor(red) + ((corner >> 1) & 1);
    const blueBin = Math.floor(blue) + (corner >> 2);
    visit(
      (lightBin * CHROMA_BINS + redBin) * CHROMA_BINS + blueBin,
      (1 - Math.abs(light - lightBin)) * (1 - Math.abs(red - redBin)) * (1 - Math.abs(blue - blueBin)),
    );
  }
}

/** The share of each colour among pixels of the given weights. It sums to 1, or to 0 where no pixel has weight. */
export function colourHistogram({ data }: RgbImage, weights: Float32Array): Float32Array {
  const histogram = new Float32Array(COLOUR_BINS);
  let total = 0;
  for (let pixel = 0; pixel < weights.length; pixel++) total += weights[pixel];
  let weight = 0;
  const count = (bin: number, share: number): void => void (histogram[bin] += weight * share);
  for (let pixel = 0; pixel < weights.length; pixel++) {
    weight = weights[pixel] / total;
    if (weight > 0) spread(data, pixel, count);
  }
  return histogram;
}

/** Each pixel's weight, times the value that a histogram holds for its colour. */
export function backProject({ data }: RgbImage, weights: Float32Array, histogram: Float32Array): Float32Array {
  const projected = new Float32Array(weights.length);
  let pixel = 0;
  const gather = (bin: number, share: number): void =>
    void (projected[pixel] += weights[pixel] * histogram[bin] * share);
  for (; pixel < weights.length; pixel++) if (weights[pixel] > 0) spread(data, pixel, gather);
  return projected;
}
