import { expect, test } from 'vitest';
import { startNetwork } from '#main/models/network.ts';
import { ELEMENT_TYPE, floatValue, writeOnnx } from '../../onnx/format.ts';
import { quantise } from './quantise.ts';

const wave = (length, rate) => Float32Array.from({ length }, (_, at) => Math.sin(at * rate));
const weights = (name, dims, values) => ({
  name,
  dims,
  dataType: ELEMENT_TYPE.float,
  rawData: new Uint8Array(values.buffer),
});
const node = (opType, input, output) => ({ opType, input, output: [output], attribute: [] });

test('a residual block gives nearly the same answers in integers, a dead channel included', async () => {
  const exact = writeOnnx({
    irVersion: 8,
    opsetImport: [{ version: 14 }],
    graph: {
      name: 'block',
      node: [
        node('Identity', ['input'], 'x'),
        node('Conv', ['x', 'weights', 'biases'], 'mixed'),
        node('Add', ['mixed', 'x'], 'sum'),
        node('Relu', ['sum'], 'output'),
      ],
      initializer: [weights('weights', [4, 4, 1, 1], wave(16, 1.3).fill(0, 12)), weights('biases', [4], wave(4, 0.7))],
      input: [floatValue('input', [1, 4, 5, 20])],
      output: [floatValue('output')],
      valueInfo: [],
    },
  });
  const start = (graph) => startNetwork(graph, 1);
  const input = { data: wave(400, 0.37), dims: [1, 4, 5, 20] };
  const answer = async (graph) => (await (await start(graph)).run({ input })).output.data;
  const [expected, found] = [await answer(exact), await answer(await quantise(exact, input, start))];
  const worst = Math.max(...found.map((value, at) => Math.abs(value - expected[at])));
  expect(worst).toBeGreaterThan(0);
  expect(worst).toBeLessThan(0.02 * Math.max(...expected));
});
