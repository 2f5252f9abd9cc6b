import { blankImage } from '../../signal/image.ts';

/** An image from the red, green and blue at the centre of each pixel. */
export function paint(width, height, colourAt) {
  const image = blankImage(width, height);
  const levels = new Uint8ClampedArray(image.data.buffer);
  for (let pixel = 0; pixel < width * height; pixel++) {
    levels.set(colourAt((pixel % width) + 0.5, Math.floor(pixel / width) + 0.5), 3 * pixel);
  }
  return image;
}
