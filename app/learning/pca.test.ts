import { expect, test } from 'vitest';
import { fitPca, project } from './pca.ts';

test('finds the sides of a turned rectangle', () => {
  const corners = [-5, 5].flatMap((along) => [-1, 1].map((across) => [along, across]));
  const turned = corners.flatMap(([along, across]) => [7 + 0.6 * along - 0.8 * across, 0.8 * along + 0.6 * across, 3]);
  const rows = { data: Float32Array.from(turned), width: 3 };
  const pca = fitPca(rows, 2);
  const near = (values) => values.map((value) => expect.closeTo(Math.abs(value), 4));
  expect([...pca.variances]).toEqual(near([25, 1]));
  expect([...pca.axes.data].map(Math.abs)).toEqual(near([0.6, 0.8, 0, 0.8, 0.6, 0]));
  expect([...project(pca, rows).data].map(Math.abs)).toEqual(near(corners.flat()));
});
