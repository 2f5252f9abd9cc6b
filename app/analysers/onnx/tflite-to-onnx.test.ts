import { expect, test } from 'vitest';
import { MANIFEST } from '#main/models/manifest.ts';
import { findInPackage } from '#main/models/model-files.ts';
import { startNetwork } from '#main/models/network.ts';
import { tfliteToOnnx } from './tflite-to-onnx.ts';

/** What Google's LiteRT interpreter gives for the chirp below: some values by their index, and the mean of all. */
const INTERPRETER = {
  reshaped_regressor_face_4: {
    dims: [1, 2304, 16],
    values: { 0: -3.2701, 47: -4.4915, 777: -3.7968, 1500: -4.2291, 36863: -2.1638 },
    mean: 0.8271,
  },
  reshaped_classifier_face_4: {
    dims: [1, 2304, 1],
    values: { 0: -7.5169, 47: -8.7497, 777: -4.6329, 1500: -4.8467, 2303: -7.5655 },
    mean: -5.32936,
  },
};

test('BlazeFace gives the same answers in ONNX as in the TFLite interpreter', async () => {
  const { bytes } = await findInPackage(MANIFEST.find(({ family }) => family === 'blazeface'));
  const network = await startNetwork(tfliteToOnnx(bytes), 1);
  const chirp = Float32Array.from({ length: 192 * 192 * 3 }, (_, index) => Math.sin(index ** 2 / 50_000));
  const outputs = await network.run({ input: { data: chirp, dims: [1, 192, 192, 3] } });
  for (const [name, expected] of Object.entries(INTERPRETER)) {
    const { data, dims } = outputs[name];
    expect(dims).toEqual(expected.dims);
    for (const [index, value] of Object.entries(expected.values)) expect(data[index]).toBeCloseTo(value, 3);
    expect(data.reduce((sum, value) => sum + value) / data.length).toBeCloseTo(expected.mean, 4);
  }
});
