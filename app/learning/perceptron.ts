import { rowCount, type Rows } from '../signal/rows.ts';
import { normal, type Random } from './random.ts';
import { logSumExp, softmax } from './softmax.ts';

/** The first step of gradient descent. It falls evenly to nothing. */
const LEARNING_RATE = 0.01;
/** The chance that a hidden unit takes part in an update. Dropout guards against few examples, and halves the work. */
const KEPT_UNITS = 0.5;
/** The share of the target that is spread over all classes, so that no row is ever learnt to certainty. */
const LABEL_SMOOTHING = 0.05;

/** A network with one layer of rectified hidden units and a softmax over classes. */
export interface Perceptron {
  /** For each hidden unit, its weight from each input and then its bias. */
  readonly hidden: Rows;
  /** For each hidden unit, its weight to each class. The last row is the classes' biases. */
  readonly output: Rows;
}

export interface PerceptronTraining {
  readonly classes: number;
  readonly units: number;
  /** The rows to learn from, one for each update, in order. */
  readonly order: Int32Array;
  /** The deviation of the noise that is added to each input. */
  readonly noise: number;
  readonly random: Random;
}

/** Stochastic gradient descent on the cross-entropy. Columns should have about mean zero and variance one. */
export function fitPerceptron(rows: Rows, truths: ArrayLike<number>, training: PerceptronTraining): Perceptron {
  const { classes, units, order, noise, random } = training;
  const { data, width } = rows;
  const layer = (count: number, columns: number, fanIn: number): Rows => ({
    data: Float32Array.from({ length: count * columns }, () => normal(random) / Math.sqrt(2 * fanIn)),
    width: columns,
  });
  const network = { hidden: layer(units, width + 1, width), output: layer(units + 1, classes, units) };
  // Fresh normal numbers would cost more than the update, so each row reads a random stretch of these.
  const noises = Float32Array.from({ length: 64 * width }, () => noise * normal(random));
  const pass = passOf(network);
  order.forEach((row, update) => {
    const offset = Math.floor(random() * (noises.length - width));
    for (let column = 0; column < width; column++)
      pass.input[column] = data[row * width + column] + noises[offset + column];
    for (let unit = 0; unit < units; unit++) pass.gates[unit] = random() < KEPT_UNITS ? 1 / KEPT_UNITS : 0;
    forward(network, pass);
    const errors = softmax(pass.scores);
    for (let each = 0; each < classes; each++) errors[each] -= LABEL_SMOOTHING / classes;
    errors[truths[row]] -= 1 - LABEL_SMOOTHING;
    descend(network, pass, LEARNING_RATE * (1 - update / order.length));
  });
  return network;
}

/** For each row, the log of each class's chance. */
export function logPosteriors(network: Perceptron, rows: Rows): Rows {
  const { width } = network.output;
  const data = new Float32Array(rowCount(rows) * width);
  const pass = passOf(network);
  for (let start = 0, at = 0; at < data.length; start += rows.width) {
    pass.input.set(rows.data.subarray(start, start + rows.width));
    forward(network, pass);
    const logTotal = logSumExp(pass.scores);
    for (let each = 0; each < width; each++) data[at++] = pass.scores[each] - logTotal;
  }
  return { data, width };
}

/** One row's way through the network. The input and the activations each end in a one, for the biases. */
interface Pass {
  readonly input: Float32Array;
  /** What each hidden unit is multiplied by. */
  readonly gates: Float32Array;
  readonly activations: Float32Array;
  readonly scores: Float64Array;
}

function passOf({ hidden, output }: Perceptron): Pass {
  return {
    input: new Float32Array(hidden.width).fill(1),
    gates: new Float32Array(rowCount(hidden)).fill(1),
    activations: new Float32Array(rowCount(output)).fill(1),
    scores: new Float64Array(output.width),
  };
}

function forward({ hidden, output }: Perceptron, { input, gates, activations, scores }: Pass): void {
  const { data: weights, width } = hidden;
  for (let unit = 0; unit < gates.length; unit++) {
    activations[unit] = gates[unit] && gates[unit] * Math.max(0, weighted(weights, unit * width, input));
  }
  scores.fill(0);
  for (let unit = 0; unit < activations.length; unit++) {
    const activation = activations[unit];
    if (activation === 0) continue;
    for (let each = 0, at = unit * scores.length; each < scores.length; each++)
      scores[each] += activation * output.data[at++];
  }
}

/** Four sums at once, as each addition would otherwise wait for the one before. */
function weighted(weights: Float32Array, start: number, input: Float32Array): number {
  let [first, second, third, fourth] = [0, 0, 0, 0];
  let column = 0;
  for (let at = start; column + 3 < input.length; column += 4, at += 4) {
    first += weights[at] * input[column];
    second += weights[at + 1] * input[column + 1];
    third += weights[at + 2] * input[column + 2];
    fourth += weights[at + 3] * input[column + 3];
  }
  for (; column < input.length; column++) first += weights[start + column] * input[column];
  return first + second + third + fourth;
}

/** `scores` holds the loss's gradient by each class's score. */
function descend({ hidden, output }: Perceptron, { input, gates, activations, scores }: Pass, rate: number): void {
  const { data: weights, width } = hidden;
  for (let unit = 0; unit < activations.length; unit++) {
    if (activations[unit] === 0) continue;
    let blame = 0;
    for (let each = 0, at = unit * scores.length; each < scores.length; each++, at++) {
      blame += scores[each] * output.data[at];
      output.data[at] -= rate * scores[each] * activations[unit];
    }
    if (unit === gates.length) break;
    const step = rate * blame * gates[unit];
    for (let column = 0, at = unit * width; column < width; column++) weights[at++] -= step * input[column];
  }
}
