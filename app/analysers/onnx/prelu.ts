import { ATTRIBUTE_TYPE, ELEMENT_TYPE, floatValue, readOnnx, writeOnnx, type GraphNode } from './format.ts';
import { floatsOf } from './edits.ts';

/**
 * Writes each PRelu of an image network as `slope · x + (1 − slope) · relu(x)`, in depthwise convolutions. ONNX Runtime
 * keeps convolutions in a blocked layout, and leaves and re-enters it for every PRelu, which costs as much as they do.
 */
export function withPreluAsConvolutions(bytes: Uint8Array): Uint8Array {
  const model = readOnnx(bytes);
  const { graph } = model;
  const weights = new Map(graph.initializer.map((initializer) => [initializer.name, initializer]));

  function scaling(input: string, output: string, gains: Float32Array): GraphNode {
    const [name, dims] = [`${output}/gains`, [gains.length, 1, 1, 1]];
    graph.initializer.push({ name, dims, dataType: ELEMENT_TYPE.float, rawData: new Uint8Array(gains.buffer) });
    // Before version 4, weights had to be listed among the inputs.
    if (Number(model.irVersion) < 4) graph.input.push(floatValue(name, dims));
    const attribute = [{ name: 'group', type: ATTRIBUTE_TYPE.int, i: gains.length }];
    return { opType: 'Conv', input: [input, name], output: [output], attribute };
  }

  graph.node = graph.node.flatMap((node) => {
    const slope = node.opType === 'PRelu' ? weights.get(node.input[1]) : undefined;
    const isByChannel = slope?.dataType === ELEMENT_TYPE.float && /^(1,)?([2-9]|\d\d+),1,1$/.test(slope.dims.join());
    if (!isByChannel) return [node];
    const [[input], [output], slopes] = [node.input, node.output, floatsOf(slope)];
    const [positive, sloped, rest] = ['positive', 'sloped', 'rest'].map((part) => `${output}/${part}`);
    const complements = slopes.map((each) => 1 - each);
    return [
      { opType: 'Relu', input: [input], output: [positive], attribute: [] },
      scaling(input, sloped, slopes),
      scaling(positive, rest, complements),
      { opType: 'Add', input: [sloped, rest], output: [output], attribute: [] },
    ];
  });
  return writeOnnx(model);
}
