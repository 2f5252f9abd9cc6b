import { expect, test } from 'vitest';
import { fitGaussian } from './gaussian.ts';
import { normal, seeded } from './random.ts';
import { chooseSetting, chooseTarget, fitRegression, predict } from './regression.ts';

const sumsOf = (rows) => fitGaussian({ data: Float32Array.from(rows.flat()), width: rows[0].length });

/** Correlated columns far from zero, and then the targets. */
function drawRows(seed, count, width, targets) {
  const random = seeded(seed);
  return Array.from({ length: count }, () => {
    const shared = normal(random);
    const row = Array.from({ length: width }, (_, column) => Math.fround(column + shared + normal(random)));
    return [...row, ...targets(row, () => normal(random)).map(Math.fround)];
  });
}

/** Ridge regression on standardised columns by coordinate descent over the rows themselves. */
function descend(rows, columns, target, penalty) {
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const centred = (column) => rows.map((row) => row[column] - mean(rows.map((each) => each[column])));
  const inputs = columns
    .map(centred)
    .map((own) => own.map((value) => value / Math.sqrt(mean(own.map((each) => each ** 2)))));
  const weights = columns.map(() => 0);
  let rest = centred(target);
  for (let pass = 0; pass < 200; pass++) {
    inputs.forEach((input, at) => {
      const move = (mean(input.map((value, row) => value * rest[row])) - penalty * weights[at]) / (1 + penalty);
      weights[at] += move;
      rest = rest.map((value, row) => value - move * input[row]);
    });
  }
  return {
    weights,
    loss: mean(rest.map((value) => value ** 2)) + penalty * weights.reduce((sum, each) => sum + each ** 2, 0),
  };
}

test.each([1, 2, 3])('selection and weights agree with trying every next column by descent (seed %i)', (seed) => {
  const rows = drawRows(seed, 30, 7, (row, noise) => [row[1] - 2 * row[4] + row[5] / 2 + noise()]);
  const taken = [];
  while (taken.length < 4) {
    const losses = rows[0]
      .slice(0, 7)
      .map((_, column) => (taken.includes(column) ? Infinity : descend(rows, [...taken, column], 7, 0.2).loss));
    taken.push(losses.indexOf(Math.min(...losses)));
  }
  const { columns, weights } = fitRegression(sumsOf(rows), 7, 7, { penalty: 0.2, count: 4 });
  expect(columns).toEqual(taken);
  descend(rows, taken, 7, 0.2).weights.forEach((weight, at) => expect(weights[at]).toBeCloseTo(weight, 4));
});

test('without noise or penalty it finds the very plane, and passes over a constant column', () => {
  const rows = drawRows(4, 40, 5, (row) => [3 + 2 * row[0] - row[3]]).map((row) => row.with(2, 0.1));
  const regression = fitRegression(sumsOf(rows), 5, 5, { penalty: 1e-9, count: 2 });
  expect(regression.columns.toSorted()).toEqual([0, 3]);
  expect(predict(regression, Float32Array.of(1, 0, 9, 4, 0))).toBeCloseTo(1, 4);
});

test('cross-validation keeps few columns of many, penalises noise hard, and finds the target that can be told', () => {
  const parts = [5, 6, 7].map((seed) =>
    sumsOf(drawRows(seed, 40, 80, (row, noise) => [noise(), row[9] - row[20] + noise() / 4])),
  );
  expect(chooseSetting(parts, 80, 81).count).toBeLessThanOrEqual(16);
  expect(chooseSetting(parts, 80, 80).penalty).toBeGreaterThanOrEqual(1);
  expect(chooseTarget(parts, 80, [80, 81])).toBe(81);
});
