/** Red, green and blue from 0 to 255, as one element of a Uint32Array over image data. */
export function pixelFrom(levels: readonly number[], alpha: number = 1): number {
  return new Uint32Array(Uint8Array.of(...levels, Math.round(255 * alpha)).buffer)[0];
}

/** The same for a colour written as #rrggbb. */
export function pixelOf(colour: string, alpha: number = 1): number {
  const value = Number.parseInt(colour.slice(1), 16);
  return pixelFrom([value >> 16, (value >> 8) & 255, value & 255], alpha);
}
