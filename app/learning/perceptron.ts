import { rowCount, type Rows } from '../signal/rows.ts';
import { normal, type Random } from './random.ts';
import { logSumExp, softmax } from './softmax.ts';

/** The first step of gradient descent. It falls evenly to nothing. */
const LEARNING_RATE = 0.01;
/** The share of the hidden units that take part in an update. Dropout guards against few examples, and halves the work. */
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
  const everyUnit = Int32Array.from({ length: units }, (_, unit) => unit);
  const pass = passOf(network, everyUnit.subarray(0, Math.ceil(KEPT_UNITS * units)));
  order.forEach((row, update) => {
    const offset = Math.floor(random() * (noises.length - width));
    for (let column = 0; column < width; column++)
      pass.input[column] = data[row * width + column] + noises[offset + column];
    for (let place = 0; place < pass.awake.length; place++) {
      const other = place + Math.floor(random() * (units - place));
      const unit = everyUnit[other];
      everyUnit[other] = everyUnit[place];
      everyUnit[place] = unit;
    }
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
  const pass = passOf(
    network,
    Int32Array.from({ length: rowCount(network.hidden) }, (_, unit) => unit),
  );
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
  readonly input: Float64Array;
  /** The hidden units that take part, and what they are multiplied by to make up for the rest. */
  readonly awake: Int32Array;
  readonly gain: number;
  readonly activations: Float32Array;
  readonly scores: Float64Array;
}

function passOf({ hidden, output }: Perceptron, awake: Int32Array): Pass {
  return {
    input: new Float64Array(hidden.width).fill(1),
    awake,
    gain: rowCount(hidden) / awake.length,
    activations: new Float32Array(rowCount(output)).fill(1),
    scores: new Float64Array(output.width),
  };
}

function forward({ hidden, output }: Perceptron, { input, awake, gain, activations, scores }: Pass): void {
  const { data: weights, width } = hidden;
  activations.fill(0, 0, -1);
  // Four units at once share each read of the input, and no addition waits for the one before.
  for (let place = 0, last = awake.length - 1; place <= last; place += 4) {
    const firstUnit = awake[place];
    const secondUnit = awake[Math.min(last, place + 1)];
    const thirdUnit = awake[Math.min(last, place + 2)];
    const fourthUnit = awake[Math.min(last, place + 3)];
    const firstStart = firstUnit * width;
    const secondStart = secondUnit * width;
    const thirdStart = thirdUnit * width;
    const fourthStart = fourthUnit * width;
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let column = 0; column < width; column++) {
      const value = input[column];
      first += weights[firstStart + column] * value;
      second += weights[secondStart + column] * value;
      third += weights[thirdStart + column] * value;
      fourth += weights[fourthStart + column] * value;
    }
    activations[firstUnit] = gain * Math.max(0, first);
    activations[secondUnit] = gain * Math.max(0, second);
    activations[thirdUnit] = gain * Math.max(0, third);
    activations[fourthUnit] = gain * Math.max(0, fourth);
  }
  scores.fill(0);
  for (let unit = 0; unit < activations.length; unit++) {
    const activation = activations[unit];
    if (activation === 0) continue;
    for (let each = 0, at = unit * scores.length; each < scores.length; each++)
      scores[each] += activation * output.data[at++];
  }
}

/** `scores` holds the loss's gradient by each class's score. */
function descend({ hidden, output }: Perceptron, { input, gain, activations, scores }: Pass, rate: number): void {
  const { data: weights, width } = hidden;
  for (let unit = 0; unit < activations.length; unit++) {
    if (activations[unit] === 0) continue;
    let blame = 0;
    for (let each = 0, at = unit * scores.length; each < scores.length; each++, at++) {
      blame += scores[each] * output.data[at];
      output.data[at] -= rate * scores[each] * activations[unit];
    }
    if (unit === activations.length - 1) break;
    const step = rate * blame * gain;
    for (let column = 0, at = unit * width; column < width; column++) weights[at++] -= step * input[column];
  }
}
