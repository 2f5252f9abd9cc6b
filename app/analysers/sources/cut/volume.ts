import type { Micros } from '../../../annotation/time.ts';
import type { Area, Size } from '../../faces/areas.ts';
import type { Still } from './frame-feed.ts';

/** The same part of each frame of a group. Values over it run by rows, and then by frames. */
export interface Volume extends Area {
  readonly depth: number;
  /** The size of the whole picture, in the same pixels. */
  readonly picture: Size;
  /** When each frame begins. */
  readonly times: readonly Micros[];
  /** Three bytes for each voxel. */
  readonly colours: Uint8Array;
}

export function voxelCount({ width, height, depth }: Volume): number {
  return width * height * depth;
}

/** `area` is in whole pixels. */
export function volumeOf(stills: readonly Still[], area: Area): Volume {
  const { x, y, width, height } = area;
  const picture = { width: stills[0].image.width, height: stills[0].image.height };
  const colours = new Uint8Array(3 * width * height * stills.length);
  stills.forEach(({ image }, layer) => {
    for (let row = 0; row < height; row++) {
      const from = 3 * ((y + row) * picture.width + x);
      colours.set(image.data.subarray(from, from + 3 * width), 3 * width * (layer * height + row));
    }
  });
  return { ...area, depth: stills.length, picture, times: stills.map(({ begin }) => begin), colours };
}

/** One frame's values on the whole picture, with zeros around them. */
export function onPicture({ x, y, width, height, picture }: Volume, values: Uint8Array, layer: number): Uint8Array {
  const whole = new Uint8Array(picture.width * picture.height);
  for (let row = 0; row < height; row++) {
    const from = width * (layer * height + row);
    whole.set(values.subarray(from, from + width), (y + row) * picture.width + x);
  }
  return whole;
}

/** The squared distance between two colours, in levels. */
export function colourGap(first: Uint8Array, pixel: number, second: Uint8Array, other: number): number {
  const red = first[3 * pixel] - second[3 * other];
  const green = first[3 * pixel + 1] - second[3 * other + 1];
  const blue = first[3 * pixel + 2] - second[3 * other + 2];
  return red * red + green * green + blue * blue;
}
