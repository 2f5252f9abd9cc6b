import { rowCount, type Rows } from '../../../signal/rows.ts';

/** The mean of each block of `rowsEach` rows by `columnsEach` columns. */
export function blockMeans(rows: Rows, rowsEach: number, columnsEach: number): Rows {
  const { data: values } = rows;
  const width = rows.width / columnsEach;
  const data = new Float32Array((rowCount(rows) / rowsEach) * width);
  const share = 1 / (rowsEach * columnsEach);
  for (let start = 0, at = 0; start < data.length; start += width) {
    for (let row = 0; row < rowsEach; row++) {
      for (let block = start; block < start + width; block++) {
        let sum = 0;
        for (const end = at + columnsEach; at < end; at++) sum += values[at];
        data[block] += sum * share;
      }
    }
  }
  return { data, width };
}

/** Each row less its own mean. */
export function lessRowMeans(rows: Rows): Rows {
  const { data: means } = blockMeans(rows, 1, rows.width);
  const data = new Float32Array(rows.data.length);
  for (let row = 0, at = 0; row < means.length; row++) {
    for (const end = at + rows.width; at < end; at++) data[at] = rows.data[at] - means[row];
  }
  return { data, width: rows.width };
}

export function difference(first: Rows, second: Rows): Rows {
  const data = new Float32Array(first.data.length);
  for (let at = 0; at < data.length; at++) data[at] = first.data[at] - second.data[at];
  return { data, width: first.width };
}

/** The log of the mean magnitude in each block. `least` is the magnitude below which differences do not count. */
export function logMagnitudes(rows: Rows, rowsEach: number, columnsEach: number, least: number): Rows {
  const { data: values } = rows;
  const width = rows.width / columnsEach;
  const data = new Float32Array((rowCount(rows) / rowsEach) * width);
  for (let start = 0, at = 0; start < data.length; start += width) {
    for (let row = 0; row < rowsEach; row++) {
      for (let block = start; block < start + width; block++) {
        let sum = 0;
        for (const end = at + columnsEach; at < end; at++) sum += Math.abs(values[at]);
        data[block] += sum;
      }
    }
  }
  for (let at = 0; at < data.length; at++) data[at] = Math.log(data[at] / (rowsEach * columnsEach) + least);
  return { data, width };
}
