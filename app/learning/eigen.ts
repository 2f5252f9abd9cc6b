/** An entry beside the diagonal counts as zero once it is this small a share of the matrix. */
const SETTLED = Number.EPSILON;

export interface Eigenpair {
  readonly value: number;
  /** Of unit length. */
  readonly vector: Float64Array;
}

/** A matrix as `basis`ᵀ × tridiagonal × `basis`. `beside[n]` joins rows n and n + 1. */
interface Tridiagonal {
  readonly diagonal: Float64Array;
  readonly beside: Float64Array;
  readonly basis: Float64Array[];
}

/** All eigenpairs of a symmetric matrix, given row by row, the greatest value first. Time grows as the side cubed. */
export function symmetricEigen(matrix: ArrayLike<number>): Eigenpair[] {
  const form = tridiagonalise(Float64Array.from(matrix));
  const { diagonal, beside, basis } = form;
  const negligible = SETTLED * diagonal.reduce((most, value, at) => Math.max(most, Math.hypot(value, beside[at])), 0);
  for (let last = diagonal.length - 1; last > 0;) {
    let first = last;
    while (first > 0 && Math.abs(beside[first - 1]) > negligible) first--;
    if (first === last) last--;
    else chaseBulge(form, first, last);
  }
  return basis.map((vector, at) => ({ value: diagonal[at], vector })).sort((one, other) => other.value - one.value);
}

/** Householder's reflections. The matrix is used up. */
function tridiagonalise(matrix: Float64Array): Tridiagonal {
  const side = Math.round(Math.sqrt(matrix.length));
  const rows = Array.from({ length: side }, (_, row) => matrix.subarray(row * side, (row + 1) * side));
  const beside = new Float64Array(side);
  const image = new Float64Array(side);
  for (let step = 0, from = 1; from < side; step++, from++) {
    // The rest of this row becomes the normal of the mirror, of length √2.
    const normal = rows[step];
    const length = Math.sqrt(tailProduct(normal, normal, from));
    if (length === 0) continue;
    beside[step] = normal[from] > 0 ? -length : length;
    normal[from] -= beside[step];
    const scale = 1 / Math.sqrt(length * Math.abs(normal[from]));
    for (let at = from; at < side; at++) normal[at] *= scale;
    for (let at = from; at < side; at++) image[at] = tailProduct(rows[at], normal, from);
    addToTail(image, normal, -tailProduct(image, normal, from) / 2, from);
    for (let at = from; at < side; at++) {
      addToTail(rows[at], image, -normal[at], from);
      addToTail(rows[at], normal, -image[at], from);
    }
  }
  const basis = rows.map((_, row) => {
    const axis = new Float64Array(side);
    axis[row] = 1;
    for (let step = row - 1; step >= 0; step--) {
      addToTail(axis, rows[step], -tailProduct(axis, rows[step], step + 1), step + 1);
    }
    return axis;
  });
  return { diagonal: Float64Array.from(rows, (row, at) => row[at]), beside, basis };
}

/** One implicit QR step on a block, with Wilkinson's shift, which always converges. */
function chaseBulge({ diagonal, beside, basis }: Tridiagonal, first: number, last: number): void {
  const half = (diagonal[last - 1] - diagonal[last]) / 2;
  const corner = beside[last - 1];
  const shift = diagonal[last] - corner ** 2 / (half + (half < 0 ? -1 : 1) * Math.hypot(half, corner));
  let [kept, bulge] = [diagonal[first] - shift, beside[first]];
  for (let at = first; at < last; at++) {
    const length = Math.hypot(kept, bulge);
    const [cosine, sine] = length > 0 ? [kept / length, bulge / length] : [1, 0];
    if (at > first) beside[at - 1] = length;
    const gap = diagonal[at + 1] - diagonal[at];
    const moved = sine * (sine * gap + 2 * cosine * beside[at]);
    diagonal[at] += moved;
    diagonal[at + 1] -= moved;
    kept = beside[at] = cosine * sine * gap + (cosine ** 2 - sine ** 2) * beside[at];
    if (at + 1 < last) {
      bulge = sine * beside[at + 1];
      beside[at + 1] *= cosine;
    }
    rotate(basis[at], basis[at + 1], cosine, sine);
  }
}

function rotate(upper: Float64Array, lower: Float64Array, cosine: number, sine: number): void {
  for (let at = 0; at < upper.length; at++) {
    const held = upper[at];
    upper[at] = cosine * held + sine * lower[at];
    lower[at] = cosine * lower[at] - sine * held;
  }
}

function tailProduct(first: Float64Array, second: Float64Array, from: number): number {
  let sum = 0;
  for (let at = from; at < first.length; at++) sum += first[at] * second[at];
  return sum;
}

function addToTail(total: Float64Array, vector: Float64Array, weight: number, from: number): void {
  for (let at = from; at < total.length; at++) total[at] += weight * vector[at];
}
