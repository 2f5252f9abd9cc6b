import { expect, test } from 'vitest';
import { fitPerceptron, logPosteriors } from './perceptron.ts';
import { normal, seeded } from './random.ts';

function fitted(points, truths) {
  const order = Int32Array.from({ length: 40_000 }, (_, update) => update % points.length);
  const rows = { data: Float32Array.from(points.flat()), width: points[0].length };
  const network = fitPerceptron(rows, truths, { classes: 2, units: 48, order, noise: 0, random: seeded(1) });
  return (...point) =>
    Math.exp(logPosteriors(network, { data: Float32Array.from(point), width: point.length }).data[1]);
}

test('comes near the chances that Bayes gives for two normal classes', () => {
  const random = seeded(3);
  const truths = Array.from({ length: 8000 }, (_, row) => row % 2);
  const chance = fitted(
    truths.map((truth) => [truth - 0.5 + normal(random)]),
    truths,
  );
  for (const value of [-1.5, -0.5, 0, 0.5, 1.5]) expect(chance(value)).toBeCloseTo(1 / (1 + Math.exp(-value)), 1);
});

test('learns exclusive or, which no line can', () => {
  const corners = [
    [-1, -1],
    [-1, 1],
    [1, -1],
    [1, 1],
  ];
  const chance = fitted(corners, [0, 1, 1, 0]);
  expect(corners.map((corner) => Math.round(chance(...corner) * 5))).toEqual([0, 5, 5, 0]);
});
