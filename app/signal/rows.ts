/** Equally long rows of numbers, end to end: one row of features for each frame. */
export interface Rows {
  readonly data: Float32Array;
  readonly width: number;
}

export function rowCount({ data, width }: Rows): number {
  return data.length / width;
}

/** A view, not a copy. */
export function sliceRows({ data, width }: Rows, from: number, to: number): Rows {
  return { data: data.subarray(from * width, to * width), width };
}

export function joinRows(parts: readonly Rows[]): Rows {
  const data = new Float32Array(parts.reduce((length, part) => length + part.data.length, 0));
  let filled = 0;
  for (const part of parts) {
    data.set(part.data, filled);
    filled += part.data.length;
  }
  return { data, width: parts[0].width };
}

/** Subtracts from each column its mean, in place. */
export function centreColumns(rows: Rows): void {
  const { data, width } = rows;
  for (let column = 0; column < width; column++) {
    let sum = 0;
    for (let at = column; at < data.length; at += width) sum += data[at];
    const mean = sum / rowCount(rows);
    for (let at = column; at < data.length; at += width) data[at] -= mean;
  }
}

/** The columns of each part in turn. All have as many rows. */
export function sideBySide(parts: readonly Rows[]): Rows {
  const width = parts.reduce((sum, part) => sum + part.width, 0);
  const data = new Float32Array(rowCount(parts[0]) * width);
  let first = 0;
  for (const part of parts) {
    for (let start = first, at = 0; start < data.length; start += width) {
      for (let column = 0; column < part.width; column++) data[start + column] = part.data[at++];
    }
    first += part.width;
  }
  return { data, width };
}

/** A copy of these columns, in this order. */
export function pickColumns(rows: Rows, columns: ArrayLike<number>): Rows {
  const data = new Float32Array(rowCount(rows) * columns.length);
  for (let start = 0, at = 0; at < data.length; start += rows.width) {
    for (let index = 0; index < columns.length; index++) data[at++] = rows.data[start + columns[index]];
  }
  return { data, width: columns.length };
}

/** A copy of these rows, in this order. */
export function pickRows({ data, width }: Rows, rows: readonly number[]): Rows {
  const picked = new Float32Array(rows.length * width);
  rows.forEach((row, place) => picked.set(data.subarray(row * width, (row + 1) * width), place * width));
  return { data: picked, width };
}
