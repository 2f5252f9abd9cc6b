import { type Attribute, ATTRIBUTE_TYPE, ELEMENT_TYPE, floatValue, type Graph, writeOnnx } from './format.ts';
import { readTflite, type TfliteOperator, type TfliteTensor } from './tflite.ts';

const CODE = {
  add: 0,
  convolve: 3,
  depthwise: 4,
  dequantize: 6,
  maxPool: 17,
  relu: 19,
  reshape: 22,
  resize: 23,
  pad: 34,
};
/** The places of options, which convolution and pooling share. */
const WINDOW = { padding: 0, strideWidth: 1, strideHeight: 2, poolWidth: 3, poolHeight: 4 };
const PADDING_SAME = 0;

/** TFLite keeps a picture's channels last, and ONNX keeps them before its rows. */
const CHANNELS_FIRST = [0, 3, 1, 2];
const CHANNELS_LAST = [0, 2, 3, 1];
/** From TFLite's `[1, rows, columns, channels]` to one filter for each channel. */
const DEPTHWISE_FILTERS = [3, 0, 1, 2];

type Attributes = Readonly<Record<string, string | number | readonly number[]>>;

/**
 * Rewrites BlazeFace for ONNX Runtime, with the same names and shapes in and out. It covers only what that network
 * uses: half-precision weights, no dilation, no fused activations, and outputs that come from a reshape.
 */
export function tfliteToOnnx(bytes: Uint8Array): Uint8Array {
  const { inputs, outputs, operators } = readTflite(bytes);
  const graph: Graph = {
    name: 'tflite',
    node: [],
    initializer: [],
    valueInfo: [],
    input: inputs.map(({ name, shape }) => floatValue(name, shape)),
    output: outputs.map(({ name, shape }) => floatValue(name, shape)),
  };
  for (const input of inputs) addNode(graph, 'Transpose', [input.name], planes(input), { perm: CHANNELS_FIRST });
  const weights = new Map<TfliteTensor, Float32Array>();
  for (const operator of operators) addOperator(graph, operator, weights);
  return writeOnnx({ irVersion: 8, opsetImport: [{ version: 13 }], graph });
}

function addOperator(graph: Graph, operator: TfliteOperator, weights: Map<TfliteTensor, Float32Array>): void {
  const { code, inputs, output, options } = operator;
  const [picture, parameter, bias] = inputs;
  const emit = (opType: string, parameters: string[], attributes?: Attributes): void =>
    addNode(graph, opType, [planes(picture), ...parameters], planes(output), attributes);
  const windowing = (): Attributes => ({
    auto_pad: options.byte(WINDOW.padding) === PADDING_SAME ? 'SAME_UPPER' : 'VALID',
    strides: [options.integer(WINDOW.strideHeight), options.integer(WINDOW.strideWidth)],
  });
  const convolve = (axes: readonly number[], group: number): void => {
    const filters = transposed(weights.get(parameter)!, parameter.shape, axes);
    const parameters = [
      addConstant(graph, filters, permuted(parameter.shape, axes)),
      addConstant(graph, weights.get(bias)!, bias.shape),
    ];
    emit('Conv', parameters, { ...windowing(), group });
  };

  switch (code) {
    case CODE.dequantize:
      return void weights.set(output, new Float32Array(new Float16Array(inputs[0].bytes.buffer)));
    case CODE.convolve:
      return convolve(CHANNELS_FIRST, 1);
    case CODE.depthwise:
      return convolve(DEPTHWISE_FILTERS, picture.shape[3]);
    case CODE.add:
      return emit('Add', [planes(inputs[1])]);
    case CODE.relu:
      return emit('Relu', []);
    case CODE.maxPool: {
      const size = [options.integer(WINDOW.poolHeight), options.integer(WINDOW.poolWidth)];
      return emit('MaxPool', [], { ...windowing(), kernel_shape: size });
    }
    case CODE.pad: {
      const pairs = new Int32Array(parameter.bytes.buffer);
      const pads = [0, 1].flatMap((side) => CHANNELS_FIRST.map((axis) => pairs[2 * axis + side]));
      return emit('Pad', [addIntegers(graph, pads)]);
    }
    case CODE.resize: {
      const scales = Float32Array.from(CHANNELS_FIRST, (axis) => output.shape[axis] / picture.shape[axis]);
      return emit('Resize', ['', addConstant(graph, scales, [4])], { mode: 'linear' });
    }
    case CODE.reshape: {
      const pixels = `${output.name}/pixels`;
      addNode(graph, 'Transpose', [planes(picture)], pixels, { perm: CHANNELS_LAST });
      return addNode(graph, 'Reshape', [pixels, addIntegers(graph, output.shape)], output.name);
    }
    default:
      throw new Error(`TFLite operator ${code} cannot be converted.`);
  }
}

/** The name of a tensor's counterpart with channels first. */
function planes({ name }: TfliteTensor): string {
  return `${name}/planes`;
}

function addNode(graph: Graph, opType: string, input: string[], output: string, attributes: Attributes = {}): void {
  const attribute = Object.entries(attributes).map(([name, value]): Attribute => {
    if (typeof value === 'string') return { name, type: ATTRIBUTE_TYPE.string, s: value };
    if (typeof value === 'number') return { name, type: ATTRIBUTE_TYPE.int, i: value };
    return { name, type: ATTRIBUTE_TYPE.ints, ints: value };
  });
  graph.node.push({ opType, input, output: [output], attribute });
}

function addConstant(graph: Graph, values: Float32Array | BigInt64Array, dims: readonly number[]): string {
  const name = `constant/${graph.initializer.length}`;
  const dataType = values instanceof Float32Array ? ELEMENT_TYPE.float : ELEMENT_TYPE.int64;
  graph.initializer.push({ name, dims, dataType, rawData: new Uint8Array(values.buffer) });
  return name;
}

function addIntegers(graph: Graph, values: readonly number[]): string {
  return addConstant(graph, BigInt64Array.from(values, BigInt), [values.length]);
}

function permuted(sizes: readonly number[], axes: readonly number[]): number[] {
  return axes.map((axis) => sizes[axis]);
}

function transposed(values: Float32Array, shape: readonly number[], axes: readonly number[]): Float32Array {
  const [, channels, rows, columns] = permuted(shape, axes);
  const strides = permuted([shape[1] * shape[2] * shape[3], shape[2] * shape[3], shape[3], 1], axes);
  return values.map((_, index) => {
    const column = index % columns;
    const row = Math.floor(index / columns) % rows;
    const channel = Math.floor(index / (columns * rows)) % channels;
    const filter = Math.floor(index / (columns * rows * channels));
    return values[filter * strides[0] + channel * strides[1] + row * strides[2] + column * strides[3]];
  });
}
