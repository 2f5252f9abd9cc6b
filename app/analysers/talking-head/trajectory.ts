import { rowCount, type Rows } from '../../signal/rows.ts';

/** How a value, its slope and its curvature are taken from the steps before, at and after. */
const WINDOWS = [
  [0, 1, 0],
  [-0.5, 0, 0.5],
  [1, -2, 1],
];
export const ORDERS = WINDOWS.length;

/** A diagonal Gaussian for each tied state. A row has the value, slope and curvature of each component in turn. */
export interface Gaussians {
  readonly means: Rows;
  readonly precisions: Rows;
}

/** One order of one component, at a step that is neither the first nor the last unless the order is zero. */
export function windowed(values: Float64Array, step: number, order: number): number {
  if (order === 0) return values[step];
  const window = WINDOWS[order];
  return window[0] * values[step - 1] + window[1] * values[step] + window[2] * values[step + 1];
}

/** Slopes and curvatures need a step on either side. */
export function ordersAt(step: number, steps: number): number {
  return step === 0 || step === steps - 1 ? 1 : ORDERS;
}

export function columnOf({ data, width }: Rows, column: number): Float64Array {
  const values = new Float64Array(data.length / width);
  for (let row = 0; row < values.length; row++) values[row] = data[row * width + column];
  return values;
}

/** Laid out as the rows of `Gaussians` are. */
export function withDynamics(trajectory: Rows): Rows {
  const [steps, width] = [rowCount(trajectory), trajectory.width * ORDERS];
  const data = new Float32Array(steps * width);
  for (let component = 0; component < trajectory.width; component++) {
    const values = columnOf(trajectory, component);
    for (let step = 0; step < steps; step++) {
      for (let order = 0; order < ordersAt(step, steps); order++) {
        data[step * width + component * ORDERS + order] = windowed(values, step, order);
      }
    }
  }
  return { data, width };
}

/**
 * The likeliest course of one component through a sequence of states: the solution of WᵀPW c = WᵀPμ, where W takes the
 * windows. The matrix has two bands beside its diagonal, so time and memory grow as the steps do.
 */
export class Course {
  readonly values: Float64Array;
  /** The matrix as L D Lᵀ: D, and the two bands of L below its diagonal. */
  readonly #diagonal: Float64Array;
  readonly #first: Float64Array;
  readonly #second: Float64Array;

  constructor(steps: number) {
    [this.values, this.#diagonal, this.#first, this.#second] = [0, 1, 2, 3].map(() => new Float64Array(steps));
  }

  generate({ means, precisions }: Gaussians, path: Int32Array, component: number): Float64Array {
    const [right, diagonal, first, second] = [this.values, this.#diagonal, this.#first, this.#second];
    for (const each of [right, diagonal, first, second]) each.fill(0);
    const steps = path.length;
    for (let step = 0; step < steps; step++) {
      const at = path[step] * means.width + component * ORDERS;
      diagonal[step] += precisions.data[at];
      right[step] += precisions.data[at] * means.data[at];
      for (let order = 1; order < ordersAt(step, steps); order++) {
        const window = WINDOWS[order];
        for (let tap = 0; tap < 3; tap++) {
          const weight = precisions.data[at + order] * window[tap];
          right[step - 1 + tap] += weight * means.data[at + order];
          diagonal[step - 1 + tap] += weight * window[tap];
          if (tap < 2) first[step - 1 + tap] += weight * window[tap + 1];
          if (tap < 1) second[step - 1] += weight * window[2];
        }
      }
    }
    for (let step = 0; step < steps; step++) {
      if (step > 1) diagonal[step] -= second[step - 2] ** 2 * diagonal[step - 2];
      if (step > 0) {
        diagonal[step] -= first[step - 1] ** 2 * diagonal[step - 1];
        first[step] -= first[step - 1] * second[step - 1] * diagonal[step - 1];
      }
      first[step] /= diagonal[step];
      second[step] /= diagonal[step];
    }
    return this.solve(right);
  }

  /** In place, with the matrix of the last course that was generated. */
  solve(values: Float64Array): Float64Array {
    const [diagonal, first, second] = [this.#diagonal, this.#first, this.#second];
    const last = values.length - 1;
    for (let step = 1; step <= last; step++) {
      values[step] -= first[step - 1] * values[step - 1] + (step > 1 ? second[step - 2] * values[step - 2] : 0);
    }
    for (let step = last; step >= 0; step--) {
      values[step] /= diagonal[step];
      if (step < last) values[step] -= first[step] * values[step + 1];
      if (step < last - 1) values[step] -= second[step] * values[step + 2];
    }
    return values;
  }
}

/** A row of components for each step of `path`, which indexes the Gaussians. */
export function generate(gaussians: Gaussians, path: Int32Array): Rows {
  const width = gaussians.means.width / ORDERS;
  const data = new Float32Array(path.length * width);
  const course = new Course(path.length);
  for (let component = 0; component < width; component++) {
    const values = course.generate(gaussians, path, component);
    for (let step = 0; step < values.length; step++) data[step * width + component] = values[step];
  }
  return { data, width };
}
