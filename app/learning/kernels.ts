import type { Rows } from '../signal/rows.ts';
import { dot } from './vectors.ts';

/** A symmetric kernel between every two items, a row for each. */
export function gramMatrix<Item>(items: readonly Item[], kernel: (one: Item, other: Item) => number): Rows {
  const width = items.length;
  const data = new Float32Array(width * width);
  for (let row = 0; row < width; row++) {
    for (let column = 0; column <= row; column++) {
      data[row * width + column] = data[column * width + row] = kernel(items[row], items[column]);
    }
  }
  return { data, width };
}

/** One row of a Gram matrix, at some of its columns. */
export function kernelRow({ data, width }: Rows, row: number, columns: readonly number[]): Float32Array {
  return Float32Array.from(columns, (column) => data[row * width + column]);
}

/** The Gram matrix of some of the items. */
export function gramAmong({ data, width }: Rows, members: readonly number[]): Rows {
  return gramMatrix(members, (row, column) => data[row * width + column]);
}

/** The Gaussian kernel of two unit vectors. At a `reach` of one it falls to 1/e where they are at right angles. */
export function gaussianKernel(one: Float32Array, other: Float32Array, reach = 1): number {
  return Math.exp((dot(one, other) - 1) / reach);
}
