import { rowCount, type Rows } from './rows.ts';

/** Each column's slope a row, by least squares over `reach` rows on either side. The first and last rows are repeated. */
export function deltas(rows: Rows, reach = 2): Rows {
  const { data: values, width } = rows;
  const count = rowCount(rows);
  const data = new Float32Array(values.length);
  const norm = (reach * (reach + 1) * (2 * reach + 1)) / 3;
  for (let row = 0; row < count; row++) {
    for (let step = 1; step <= reach; step++) {
      const later = Math.min(count - 1, row + step) * width;
      const earlier = Math.max(0, row - step) * width;
      for (let column = 0; column < width; column++) {
        data[row * width + column] += (step * (values[later + column] - values[earlier + column])) / norm;
      }
    }
  }
  return { data, width };
}
