import type { Tensor } from '../inputs.ts';
import { ELEMENT_TYPE, floatValue, readOnnx, writeOnnx, type Initializer } from './format.ts';

/** Lets a fully convolutional network with input `[batch, channels, height, width]` take any height and width. */
export function withFreeInputSize(bytes: Uint8Array): Uint8Array {
  const model = readOnnx(bytes);
  const { graph } = model;
  graph.input[0].type.tensorType.shape?.dim.splice(2, 2, { dimParam: 'height' }, { dimParam: 'width' });
  graph.output = graph.output.map(({ name }) => floatValue(name));
  graph.valueInfo = [];
  return writeOnnx(model);
}

/** Makes the named tensors the outputs, and drops all that they do not need. Graphs with branches or loops are not handled. */
export function cutAt(bytes: Uint8Array, ...tensorNames: readonly string[]): Uint8Array {
  const model = readOnnx(bytes);
  const { graph } = model;
  const unknown = tensorNames.find((name) => !graph.node.some(({ output }) => output.includes(name)));
  if (unknown !== undefined) throw new Error(`The graph computes no tensor named ${unknown}.`);

  const needed = new Set(tensorNames);
  for (const { input, output } of graph.node.toReversed()) {
    if (output.some((name) => needed.has(name))) for (const name of input) if (name) needed.add(name);
  }
  graph.node = graph.node.filter(({ output }) => output.some((name) => needed.has(name)));
  graph.initializer = graph.initializer.filter(({ name }) => needed.has(name));
  graph.input = graph.input.filter(({ name }) => needed.has(name));
  graph.output = tensorNames.map((name) => floatValue(name));
  graph.valueInfo = [];
  return writeOnnx(model);
}

/** A copy of the named weights. */
export function readInitializer(bytes: Uint8Array, name: string): Tensor {
  const weights = readOnnx(bytes).graph.initializer.find((initializer) => initializer.name === name);
  if (weights?.dataType !== ELEMENT_TYPE.float) throw new Error(`The graph has no float weights named ${name}.`);
  return { data: floatsOf(weights), dims: weights.dims.map(Number) };
}

export function floatsOf({ rawData, floatData = [] }: Initializer): Float32Array {
  return rawData?.length ? new Float32Array(new Uint8Array(rawData).buffer) : Float32Array.from(floatData);
}
