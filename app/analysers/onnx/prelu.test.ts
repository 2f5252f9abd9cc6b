import { expect, test } from 'vitest';
import { startNetwork } from '#main/models/network.ts';
import { ELEMENT_TYPE, floatValue, readOnnx, writeOnnx } from './format.ts';
import { withPreluAsConvolutions } from './prelu.ts';

const dims = [1, 2, 1, 2];

function prelu(irVersion, slopeDims, floatData) {
  return writeOnnx({
    irVersion,
    opsetImport: [{ version: 9 }],
    graph: {
      name: 'prelu',
      input: [floatValue('x', dims), ...(irVersion < 4 ? [floatValue('slope', slopeDims)] : [])],
      output: [floatValue('y', dims)],
      valueInfo: [],
      node: [{ opType: 'PRelu', input: ['x', 'slope'], output: ['y'], attribute: [] }],
      initializer: [{ name: 'slope', dims: slopeDims, dataType: ELEMENT_TYPE.float, floatData }],
    },
  });
}

test.each([
  ['by channel is rewritten', 8, [2, 1, 1], [0.25, -2], false, [-1, 2, 16, 3]],
  ['by channel, in an old file, is rewritten', 3, [1, 2, 1, 1], [0.25, -2], false, [-1, 2, 16, 3]],
  ['for all channels is left', 8, [1, 1, 1], [0.5], true, [-2, 2, -4, 3]],
  ['by column is left', 8, [2], [0.5, 0], true, [-2, 2, -4, 3]],
])('a slope %s, and gives the same', async (_, irVersion, slopeDims, slopes, left, expected) => {
  const graph = withPreluAsConvolutions(prelu(irVersion, slopeDims, slopes));
  expect(readOnnx(graph).graph.node.some(({ opType }) => opType === 'PRelu')).toBe(left);
  const network = await startNetwork(graph, 1);
  const { y } = await network.run({ [network.inputNames[0]]: { data: Float32Array.of(-4, 2, -8, 3), dims } });
  expect([...y.data]).toEqual(expected);
});
