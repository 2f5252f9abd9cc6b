/** Places between pixels are whole numbers of this many bits. */
export const SUBPIXEL_BITS = 8;
export const SUBPIXELS = 1 << SUBPIXEL_BITS;
const SHIFT = 2 * SUBPIXEL_BITS;
const HALF = 1 << (SHIFT - 1);

/**
 * Writes at `to` the RGB pixel that lies `right` and `lower` subpixels on from the one at `from`. Its neighbours are
 * `beside` and `below` bytes further on.
 */
export function mixPixel(
  source: Uint8Array,
  from: number,
  beside: number,
  below: number,
  right: number,
  lower: number,
  target: Uint8Array,
  to: number,
): void {
  const far = right * lower;
  const next = right * SUBPIXELS - far;
  const under = lower * SUBPIXELS - far;
  const near = SUBPIXELS * SUBPIXELS - next - under - far;
  for (let channel = 0; channel < 3; channel++) {
    const at = from + channel;
    const upper = source[at] * near + source[at + beside] * next;
    target[to + channel] = (upper + source[at + below] * under + source[at + below + beside] * far + HALF) >> SHIFT;
  }
}
