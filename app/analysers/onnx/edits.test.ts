import { expect, test } from 'vitest';
import { startNetwork } from '#main/models/network.ts';
import { cutAt, readInitializer, withFreeInputSize } from './edits.ts';
import { ELEMENT_TYPE, floatValue, readOnnx, writeOnnx } from './format.ts';

/** shifted = picture × gain + offset */
const affine = writeOnnx({
  irVersion: 8,
  opsetImport: [{ version: 13 }],
  graph: {
    name: 'affine',
    input: [floatValue('picture', [1, 1, 2, 2])],
    output: [floatValue('shifted', [1, 1, 2, 2])],
    valueInfo: [floatValue('scaled', [1, 1, 2, 2])],
    node: [
      { opType: 'Mul', input: ['picture', 'gain'], output: ['scaled'], attribute: [] },
      { opType: 'Add', input: ['scaled', 'offset'], output: ['shifted'], attribute: [] },
    ],
    initializer: [
      { name: 'gain', dims: [1], dataType: ELEMENT_TYPE.float, rawData: new Uint8Array(Float32Array.of(3).buffer) },
      { name: 'offset', dims: [1, 1], dataType: ELEMENT_TYPE.float, floatData: [0.5] },
    ],
  },
});

async function run(graph, values, dims) {
  const outputs = await (await startNetwork(graph, 1)).run({ picture: { data: Float32Array.from(values), dims } });
  return Object.fromEntries(Object.entries(outputs).map(([name, { data }]) => [name, [...data]]));
}

test('fields that are not modelled survive reading and writing', () => {
  const producerName = [(2 << 3) | 2, 2, ...Buffer.from('me')];
  const bytes = Uint8Array.of(...affine, ...producerName);
  expect([...writeOnnx(readOnnx(bytes))]).toEqual([...bytes]);
});

test('a graph with a free input size takes a picture that the original refuses', async () => {
  await expect(run(affine, [1, 2, 3], [1, 1, 1, 3])).rejects.toThrow(/invalid dimensions/);
  expect(await run(withFreeInputSize(affine), [1, 2, 3], [1, 1, 1, 3])).toEqual({ shifted: [3.5, 6.5, 9.5] });
});

test('a cut graph gives the named tensor and keeps nothing that comes after', async () => {
  const cut = cutAt(affine, 'scaled');
  expect(await run(cut, [1, 2, 3, 4], [1, 1, 2, 2])).toEqual({ scaled: [3, 6, 9, 12] });
  expect(readOnnx(cut).graph.initializer.map(({ name }) => name)).toEqual(['gain']);
});

test('weights are read whether they are stored as bytes or as numbers', () => {
  expect(readInitializer(affine, 'gain')).toEqual({ data: Float32Array.of(3), dims: [1] });
  expect(readInitializer(affine, 'offset')).toEqual({ data: Float32Array.of(0.5), dims: [1, 1] });
});

test('a name that the graph lacks is refused', () => {
  expect(() => cutAt(affine, 'pooled')).toThrow('no tensor named pooled');
  expect(() => readInitializer(affine, 'bias')).toThrow('no float weights named bias');
});
