/** The symmetric Hamming window. */
export function hamming(length: number): Float32Array {
  return Float32Array.from({ length }, (_, index) => 0.54 - 0.46 * Math.cos((2 * Math.PI * index) / (length - 1)));
}
