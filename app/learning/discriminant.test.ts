import { expect, test } from 'vitest';
import { fitLda, fitLdg, fitLea } from './discriminant.ts';
import { normal, seeded } from './random.ts';
import { unit } from './vectors.ts';

const random = seeded(1);
const classes = Array.from({ length: 400 }, (_, row) => row % 2);
const firstAxis = ({ axes }) => Array.from(unit(axes.data.slice(0, axes.width)), Math.abs);
const rowsOf = (row) => ({ data: Float32Array.from(classes.flatMap(row)), width: row(0).length });

test('linear discriminants cancel noise that two columns share', () => {
  const rows = rowsOf((kind) => {
    const shared = 3 * normal(random);
    return [kind + shared + 0.1 * normal(random), shared + 0.1 * normal(random)];
  });
  for (const weight of firstAxis(fitLda(rows, classes, 1))) expect(weight).toBeCloseTo(Math.SQRT1_2, 1);
});

test.each([fitLdg, fitLea])('%o separates classes that have the same mean', (fit) => {
  const rows = rowsOf((kind) => [
    kind * (random() < 0.5 ? -4 : 4) + 0.05 * normal(random),
    ...Array.from({ length: 10 }, () => normal(random)),
  ]);
  expect(firstAxis(fit(rows, classes, 1))[0]).toBeGreaterThan(0.95);
});
