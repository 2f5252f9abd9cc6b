import { shuffled, type Random } from '../../learning/random.ts';
import { rowCount } from '../../signal/rows.ts';
import { delayed, heardAlignment, pathOf, seenPath, type Alignment, type Motion, type Performance } from './motion.ts';
import { columnOf, Course, ORDERS, ordersAt, windowed, type Gaussians } from './trajectory.ts';

/** By then the error has stopped falling. A round that raises it is undone, and the next goes more gently. */
const ROUNDS = 8;
/** Passes of descent between two refinements of the boundaries. */
const PASSES = 2;
/** The first pass's rates, in units of each Gaussian's own spread, and how quickly they fall. */
const MEAN_RATE = 0.003;
const PRECISION_RATE = 0.08;
const DECAY = 0.3;
/** No step changes a precision by more than this share, or a mean by more of its deviation. */
const LARGEST_CHANGE = 0.1;
/** Boundaries this many states apart barely affect each other, so they are tried at once. */
const APART = 6;
/** A boundary moves only if its gain is this many standard errors, or it would follow the chance of a few sentences. */
const LEAST_SIGNIFICANCE = 1.5;
/** Boundaries are judged on the first few components, which hold most of the error. */
const LEADING = 6;

interface Lesson {
  /** The real course of each component. */
  readonly real: readonly Float64Array[];
  readonly heard: Alignment;
}

/** For one component, step and order: the generated value, and half the error's slope along that term of WᵀPμ. */
type Visit = (component: number, step: number, order: number, value: number, slope: number) => void;

/**
 * Minimum generation error training: it refines the boundaries and descends on the Gaussians in turn, so that the
 * trajectories that they generate come near the real ones.
 */
export function minimiseGenerationError(start: Motion, performances: readonly Performance[], random: Random): Motion {
  const lessons = performances.map(({ beats, trajectory }) => ({
    real: Array.from({ length: trajectory.width }, (_, component) => columnOf(trajectory, component)),
    heard: heardAlignment(start, beats),
  }));
  let [best, least] = [start, totalError(start, lessons)];
  for (let round = 0; round < ROUNDS; round++) {
    const motion = structuredClone(best);
    if (round > 0) refineBoundaries(motion, lessons);
    for (let pass = round * PASSES; pass < (round + 1) * PASSES; pass++) {
      for (const lesson of shuffled(lessons, random)) descend(motion, start, lesson, 1 / (1 + DECAY * pass));
    }
    const error = totalError(motion, lessons);
    if (error < least) [best, least] = [motion, error];
  }
  return best;
}

function totalError(motion: Motion, lessons: readonly Lesson[]): number {
  const errors = lessons.map(({ real, heard }) => generationErrors(motion, real, seenPath(motion, heard)));
  return errors.reduce((total, own) => own.reduce((sum, error) => sum + error, total), 0);
}

/** The squared distance at each step between what a path generates and what was real. */
export function generationErrors(
  gaussians: Gaussians,
  real: readonly Float64Array[],
  path: Int32Array,
  visit?: Visit,
): Float64Array {
  const steps = path.length;
  const [course, misses, errors] = [new Course(steps), new Float64Array(steps), new Float64Array(steps)];
  for (let component = 0; component < real.length; component++) {
    const values = course.generate(gaussians, path, component);
    for (let step = 0; step < steps; step++) errors[step] += (misses[step] = values[step] - real[component][step]) ** 2;
    if (!visit) continue;
    course.solve(misses);
    for (let step = 0; step < steps; step++) {
      for (let order = 0; order < ordersAt(step, steps); order++) {
        visit(component, step, order, windowed(values, step, order), windowed(misses, step, order));
      }
    }
  }
  return errors;
}

/** One step of probabilistic descent, in place. */
function descend(motion: Motion, start: Gaussians, { real, heard }: Lesson, rate: number): void {
  const { means, precisions } = motion;
  const path = seenPath(motion, heard);
  const bounded = (change: number): number => Math.max(-LARGEST_CHANGE, Math.min(LARGEST_CHANGE, change));
  generationErrors(motion, real, path, (component, step, order, value, slope) => {
    const first = path[step] * means.width + component * ORDERS;
    const at = first + order;
    const deviation = 1 / Math.sqrt(start.precisions.data[at]);
    const pull = rate * precisions.data[at] * slope * start.precisions.data[first];
    precisions.data[at] *= 1 - bounded(PRECISION_RATE * pull * (means.data[at] - value));
    means.data[at] -= deviation * bounded(MEAN_RATE * pull * deviation);
  });
}

/**
 * Shifts the start of each tied state a step left or right, where that lowers the error. It moves in all sentences at
 * once, since only a shift that they share can be made in a new one.
 */
function refineBoundaries(motion: Motion, lessons: readonly Lesson[]): void {
  const { delays } = motion;
  const trials = [-1, 1].map((by) => ({
    by,
    gains: new Float64Array(delays.length),
    squares: new Float64Array(delays.length),
  }));
  for (const { real: all, heard } of lessons) {
    const real = all.slice(0, LEADING);
    const { leaves, edges } = delayed(heard, (state) => delays[heard.leaves[state]]);
    const before = generationErrors(motion, real, pathOf({ leaves, edges }));
    for (const { by, gains, squares } of trials) {
      for (let first = 0; first < APART; first++) {
        const tried = delayed(heard, (state) => delays[leaves[state]] + (state % APART === first ? by : 0));
        const after = generationErrors(motion, real, pathOf(tried));
        for (let state = first; state < leaves.length; state += APART) {
          let gain = 0;
          const end = edges[state + APART / 2] ?? after.length;
          for (let step = edges[state - APART / 2] ?? 0; step < end; step++) gain += before[step] - after[step];
          gains[leaves[state]] += gain;
          squares[leaves[state]] += gain ** 2;
        }
      }
    }
  }
  for (let leaf = 0; leaf < rowCount(motion.means); leaf++) {
    const [{ by, gains, squares }] = trials.toSorted((one, other) => other.gains[leaf] - one.gains[leaf]);
    if (gains[leaf] > LEAST_SIGNIFICANCE * Math.sqrt(squares[leaf])) delays[leaf] += by;
  }
}
