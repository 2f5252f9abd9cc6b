import { expect, test } from 'vitest';
import { fitMixture, mixtureSums } from './mixture.ts';

test('recovers the means, spreads and weights of two groups', () => {
  const around = (centre, spread, length) => Array.from({ length }, (_, n) => centre + (n % 2 ? spread : -spread));
  const rows = { data: Float32Array.from([...around(-6, 1, 300), ...around(6, 2, 100)]), width: 1 };
  const mixture = fitMixture(rows, 2);
  const near = (...values) => values.map((value) => expect.closeTo(value, 1));
  expect([...mixture.means]).toEqual(near(-6, 6));
  expect([...mixture.scales]).toEqual(near(1, 0.5));
  expect([...mixtureSums(mixture, rows).counts]).toEqual(near(300, 100));
});

test('stays finite with fewer distinct rows than components', () => {
  const { means, scales, logPeaks } = fitMixture({ data: Float32Array.of(3, 0, 3, 0), width: 2 }, 8);
  expect([...means, ...scales, ...logPeaks].every(Number.isFinite)).toBe(true);
});
