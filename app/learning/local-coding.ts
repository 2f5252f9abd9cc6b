import { joinRows, rowCount, sliceRows, type Rows } from '../signal/rows.ts';
import { gramMatrix } from './kernels.ts';
import { shuffled, type Random } from './random.ts';
import { squaredDistance } from './vectors.ts';

const LLOYD_ROUNDS = 4;
/** A row is made of at most this many atoms, its nearest. */
export const NEIGHBOURS = 5;
/** The price of using an atom, as a share of its squared distance, against the squared error. */
export const LOCALITY = 0.05;
/** Enough to settle that many shares. */
const MOST_MOVES = 20;
const LEAST_MOVE = 1e-3;

/** For each row, `NEIGHBOURS` atoms and their shares of it, which sum to one. */
export interface LocalCodes {
  readonly atoms: Int32Array;
  readonly shares: Float32Array;
}

/** k-means, begun from rows at random. There must be at least `NEIGHBOURS` rows, and as many atoms. */
export function fitDictionary(rows: Rows, size: number, random: Random): Rows {
  const { width } = rows;
  const count = rowCount(rows);
  const seeds = shuffled(Array(count).keys(), random).slice(0, size);
  const dictionary = joinRows(seeds.map((row) => sliceRows(rows, row, row + 1)));
  const [nearest, distance] = [new Int32Array(1), new Float64Array(1)];
  for (let round = 0; round < LLOYD_ROUNDS; round++) {
    const sums = new Float64Array(dictionary.data.length);
    const counts = new Int32Array(seeds.length);
    for (let row = 0; row < count; row++) {
      findNearest(dictionary, rows.data, row * width, nearest, distance);
      counts[nearest[0]]++;
      for (let column = 0; column < width; column++)
        sums[nearest[0] * width + column] += rows.data[row * width + column];
    }
    sums.forEach((sum, at) => {
      const members = counts[Math.floor(at / width)];
      if (members > 0) dictionary.data[at] = sum / members;
    });
  }
  return dictionary;
}

/**
 * Local coordinate coding. Each row becomes the mix of its nearest atoms that rebuilds it best, where an atom costs
 * more the further away it is. The codes are sparse, and like rows get like codes.
 */
export function localCoder(dictionary: Rows): (rows: Rows) => LocalCodes {
  const { data, width } = dictionary;
  const starts = Array.from({ length: rowCount(dictionary) }, (_, atom) => atom * width);
  const between = gramMatrix(starts, (one, other) => squaredDistance(data, one, data, other, width, Infinity));
  const [nearest, distances] = [new Int32Array(NEIGHBOURS), new Float64Array(NEIGHBOURS)];
  const [mix, slopes] = [new Float64Array(NEIGHBOURS), new Float64Array(NEIGHBOURS)];
  const apart = (one: number, other: number): number => between.data[nearest[one] * between.width + nearest[other]];

  // Since the shares sum to one, the error follows from distances alone. Each move is the best between two atoms.
  function settleMix(): void {
    mix.fill(0)[0] = 1;
    for (let at = 0; at < NEIGHBOURS; at++) slopes[at] = (1 + LOCALITY) * distances[at] - apart(at, 0);
    for (let step = 0; step < MOST_MOVES; step++) {
      let to = 0;
      let from = -1;
      for (let at = 0; at < NEIGHBOURS; at++) {
        if (slopes[at] < slopes[to]) to = at;
        if (mix[at] > 0 && (from < 0 || slopes[at] > slopes[from])) from = at;
      }
      const best = (slopes[from] - slopes[to]) / (2 * apart(from, to));
      if (!(best > LEAST_MOVE)) return;
      const move = Math.min(best, mix[from]);
      mix[from] -= move;
      mix[to] += move;
      for (let at = 0; at < NEIGHBOURS; at++) slopes[at] -= move * (apart(at, to) - apart(at, from));
    }
  }

  return (rows) => {
    const count = rowCount(rows);
    const codes = { atoms: new Int32Array(count * NEIGHBOURS), shares: new Float32Array(count * NEIGHBOURS) };
    for (let row = 0; row < count; row++) {
      findNearest(dictionary, rows.data, row * width, nearest, distances);
      settleMix();
      codes.atoms.set(nearest, row * NEIGHBOURS);
      codes.shares.set(mix, row * NEIGHBOURS);
    }
    return codes;
  };
}

/** Fills in the nearest atoms to the row at `start`, the nearest first, and their squared distances. */
function findNearest(
  { data, width }: Rows,
  values: Float32Array,
  start: number,
  atoms: Int32Array,
  distances: Float64Array,
): void {
  const last = atoms.length - 1;
  distances.fill(Infinity);
  for (let atom = 0, at = 0; at < data.length; atom++, at += width) {
    const distance = squaredDistance(data, at, values, start, width, distances[last]);
    if (distance >= distances[last]) continue;
    let place = last;
    for (; place > 0 && distances[place - 1] > distance; place--) {
      distances[place] = distances[place - 1];
      atoms[place] = atoms[place - 1];
    }
    distances[place] = distance;
    atoms[place] = atom;
  }
}
