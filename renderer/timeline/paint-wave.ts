import { pixelOf } from './pixels.ts';

let image = new ImageData(1, 1);

/** Columns above and below the middle, set pixel by pixel, which is many times quicker than filling a path. */
export function paintWave([above, below = above]: ArrayLike<number>[], context: CanvasRenderingContext2D): void {
  const { width, height } = context.canvas;
  if (image.width !== width || image.height !== height) image = new ImageData(width, height);
  image.data.fill(0);
  const [pixels, ink, middle] = [new Uint32Array(image.data.buffer), pixelOf(String(context.fillStyle)), height >> 1];
  for (let x = 0; x < width; x++) {
    const column = Math.floor((x * above.length) / width);
    const bottom = middle + Math.max(1, Math.round(below[column] * middle));
    for (let y = middle - Math.round(above[column] * middle); y < bottom; y++) pixels[y * width + x] = ink;
  }
  context.putImageData(image, 0, 0);
}
