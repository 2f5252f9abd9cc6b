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
