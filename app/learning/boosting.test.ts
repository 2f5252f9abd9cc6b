import { expect, test } from 'vitest';
import { selectByBoosting } from './boosting.ts';
import { seeded } from './random.ts';

test('a column that adds something is preferred to copies of the best one', () => {
  const random = seeded(1);
  const points = Array.from({ length: 800 }, () => [random(), random(), random()]);
  const data = Float32Array.from(points.flatMap(([strong, weak, noise]) => [noise, strong, strong, weak, 7]));
  const classes = points.flatMap(([strong, weak]) => Number(strong > 0.5 && weak > 0.25));
  const chosen = selectByBoosting({ data, width: 5 }, classes, 9);
  expect(chosen[0]).toBe(1);
  expect(chosen.slice(0, 3).sort()).toEqual([1, 2, 3]);
  expect(chosen.slice(3)).toEqual([0, 4]);
});

test('a rare class gets the column that marks it', () => {
  const random = seeded(2);
  const classes = Array.from({ length: 600 }, (_, row) => (row < 30 ? 2 : row % 2));
  const data = Float32Array.from(
    classes.flatMap((own) => [(own % 2) + random(), (own % 2) + 3 * random(), Number(own === 2) + random()]),
  );
  expect(selectByBoosting({ data, width: 3 }, classes, 2)).toEqual([2, 0]);
});
