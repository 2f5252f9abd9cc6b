import type { RgbImage } from '../analysers/inputs.ts';

export function blankImage(width: number, height: number): RgbImage {
  return { width, height, data: new Uint8Array(width * height * 3) };
}

/** How a network wants its pixels: each byte becomes `(byte - offset) * scale`. */
export interface PixelFormat {
  readonly order: 'rgb' | 'bgr';
  readonly offset: number;
  readonly scale: number;
}

/** Writes one whole plane per colour into `planes`, which has as many values as the image has bytes. */
export function writePlanes({ data }: RgbImage, { order, offset, scale }: PixelFormat, planes: Float32Array): void {
  const area = data.length / 3;
  const red = order === 'rgb' ? 0 : 2 * area;
  const blue = 2 * area - red;
  for (let pixel = 0, at = 0; pixel < area; pixel++, at += 3) {
    planes[red + pixel] = (data[at] - offset) * scale;
    planes[area + pixel] = (data[at + 1] - offset) * scale;
    planes[blue + pixel] = (data[at + 2] - offset) * scale;
  }
}

/** The mean absolute difference between two images of one size, in levels from 0 to 255. */
export function meanDifference({ data: first }: RgbImage, { data: second }: RgbImage): number {
  let sum = 0;
  for (let at = 0; at < first.length; at++) sum += Math.abs(first[at] - second[at]);
  return sum / first.length;
}

/** Moves an image a share of the way towards another of its size. */
export function mixInto({ data: own }: RgbImage, { data: other }: RgbImage, share: number): void {
  const weight = Math.round(share * 256);
  for (let at = 0; at < own.length; at++) own[at] += ((other[at] - own[at]) * weight + 128) >> 8;
}
