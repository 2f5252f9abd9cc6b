import { expect, test } from 'vitest';
import { gramMatrix } from './kernels.ts';
import { dot } from './vectors.ts';
import { fitWccn, normaliseGram, normaliseRow, plainWeights } from './wccn.ts';

// Within the classes the variances are as 9, 1 and 0: scaled, 1.8, 0.2 and 0.
const examples = [
  [4, 1, 1],
  [-2, 1, 1],
  [2, 1, -1],
  [2, -1, -1],
].map((values) => Float32Array.from(values));
const gram = gramMatrix(examples, dot);
const stranger = Float32Array.of(1, 2, 3);
const row = Float32Array.from(examples, (example) => dot(example, stranger));

test.each([0, 0.3, 0.9])('at γ = %f it gives what the inverse of the covariance gives', (gamma) => {
  const factors = [1.8, 0.2, 0].map((variance) => (1 - gamma) / (gamma * variance + 1 - gamma));
  const product = (one, other) =>
    expect.closeTo(
      factors.reduce((sum, by, at) => sum + by * one[at] * other[at], 0),
      4,
    );
  const wccn = fitWccn(gram, [0, 0, 1, 1], gamma);
  expect([...normaliseRow(wccn, row)]).toEqual(examples.map((example) => product(example, stranger)));
  expect([...normaliseGram(wccn, gram).data]).toEqual(
    examples.flatMap((one) => examples.map((other) => product(one, other))),
  );
});

test('weights carried back score plain products as they scored normalised ones', () => {
  const wccn = fitWccn(gram, [0, 0, 1, 1], 0.5);
  const weights = Float32Array.of(1, -2, 0.5, 3);
  expect(dot(plainWeights(wccn, weights), row)).toBeCloseTo(dot(weights, normaliseRow(wccn, row)), 4);
});

test('changes nothing where no class varies', () => {
  expect(normaliseRow(fitWccn(gram, [0, 1, 2, 3], 0.5), row)).toEqual(row);
});
