import type { Model, Tensor } from '../../inputs.ts';
import { cutAt, readInitializer } from '../../onnx/edits.ts';
import { ATTRIBUTE_TYPE, ELEMENT_TYPE, readOnnx, writeOnnx, type Graph, type GraphNode } from '../../onnx/format.ts';

/** Weights get seven bits, since products with all eight overflow on x86 processors that lack VNNI. */
const LARGEST_WEIGHT = 63;
const LARGEST_BYTE = 255;

/** A value is kept as the byte `value / step + zero`. */
interface Scale {
  readonly step: number;
  readonly zero: number;
}

/**
 * Rewrites a graph of Conv, Add and Relu to work in 8-bit integers, over the ranges that `example` reaches. It marks each
 * tensor with a QuantizeLinear and DequantizeLinear pair, and the runtime fuses those into integer kernels.
 */
export async function quantise(bytes: Uint8Array, example: Tensor, start: Model['start']): Promise<Uint8Array> {
  const model = readOnnx(bytes);
  const { graph } = model;
  const probe = await start(cutAt(bytes, ...activationsOf(graph)));
  const seen = await probe.run({ [probe.inputNames[0]]: example });
  const scales = new Map(Object.entries(seen).map(([name, { data }]) => [name, scaleFor(data)]));

  for (const node of graph.node.splice(0)) {
    if (node.opType === 'Conv') quantiseWeights(bytes, graph, node, scales.get(node.input[0])!.step);
    graph.node.push(node);
    const scale = scales.get(node.output[0]);
    if (scale) quantiseOutput(graph, node, scale);
  }
  return writeOnnx(model);
}

/** What the convolutions and sums read and write. A Relu counts as part of the node before it. */
function activationsOf({ node: nodes }: Graph): string[] {
  const rectified = new Set(nodes.filter(({ opType }) => opType === 'Relu').map(({ input }) => input[0]));
  const written = nodes.filter(({ opType }) => ['Conv', 'Add', 'Relu'].includes(opType)).map(({ output }) => output[0]);
  const input = nodes.find(({ opType }) => opType === 'Conv')!.input[0];
  return [input, ...written.filter((name) => !rectified.has(name))];
}

function scaleFor(values: Float32Array): Scale {
  let least = 0;
  let most = 0;
  for (let at = 0; at < values.length; at++) {
    least = Math.min(least, values[at]);
    most = Math.max(most, values[at]);
  }
  const step = (most - least) / LARGEST_BYTE || 1;
  return { step, zero: Math.round(-least / step) };
}

function quantiseOutput(graph: Graph, node: GraphNode, { step, zero }: Scale): void {
  const [name] = node.output;
  const scale = [
    constant(graph, `${name}/step`, ELEMENT_TYPE.float, [], Float32Array.of(step)),
    constant(graph, `${name}/zero`, ELEMENT_TYPE.uint8, [], Uint8Array.of(zero)),
  ];
  node.output = [`${name}/exact`];
  graph.node.push(
    { opType: 'QuantizeLinear', input: [`${name}/exact`, ...scale], output: [`${name}/bytes`], attribute: [] },
    { opType: 'DequantizeLinear', input: [`${name}/bytes`, ...scale], output: [name], attribute: [] },
  );
}

/** Each output channel has a step of its own. */
function quantiseWeights(
  original: Uint8Array,
  graph: Graph,
  { input: [, weightName, biasName] }: GraphNode,
  inputStep: number,
): void {
  const weights = readInitializer(original, weightName);
  const biases = readInitializer(original, biasName);
  graph.initializer = graph.initializer.filter(({ name }) => name !== weightName && name !== biasName);
  const channels = biases.data.length;
  const size = weights.data.length / channels;
  const steps = new Float32Array(channels);
  const whole = new Int8Array(weights.data.length);
  for (let channel = 0; channel < channels; channel++) {
    const [first, end] = [channel * size, (channel + 1) * size];
    // A dead channel's weights are all but zero, and its bias must still fit in 32 bits.
    let step = Math.max(1e-12, Math.abs(biases.data[channel]) / inputStep / 2 ** 30);
    for (let at = first; at < end; at++) step = Math.max(step, Math.abs(weights.data[at]) / LARGEST_WEIGHT);
    for (let at = first; at < end; at++) whole[at] = Math.round(weights.data[at] / step);
    steps[channel] = step;
  }
  const biasSteps = steps.map((step) => step * inputStep);
  const wholeBiases = Int32Array.from(biases.data, (bias, channel) => Math.round(bias / biasSteps[channel]));
  const restore = (
    name: string,
    type: number,
    dims: readonly number[],
    values: Int8Array | Int32Array,
    step: Float32Array,
  ): GraphNode => ({
    opType: 'DequantizeLinear',
    input: [
      constant(graph, `${name}/whole`, type, dims, values),
      constant(graph, `${name}/step`, ELEMENT_TYPE.float, [channels], step),
      constant(graph, `${name}/zero`, type, [channels], values.slice(0, channels).fill(0)),
    ],
    output: [name],
    attribute: [{ name: 'axis', type: ATTRIBUTE_TYPE.int, i: 0 }],
  });
  graph.node.push(
    restore(weightName, ELEMENT_TYPE.int8, weights.dims, whole, steps),
    restore(biasName, ELEMENT_TYPE.int32, biases.dims, wholeBiases, biasSteps),
  );
}

function constant(
  graph: Graph,
  name: string,
  dataType: number,
  dims: readonly number[],
  values: ArrayBufferView,
): string {
  graph.initializer.push({ name, dataType, dims, rawData: new Uint8Array(values.buffer) });
  return name;
}
