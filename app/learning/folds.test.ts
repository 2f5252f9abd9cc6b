import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeFolds } from './folds.ts';
import { normal, seeded } from './random.ts';

test('each item is tested once, no fold is empty and no group is on both sides', () => {
  const item = fc.record({ group: fc.constantFrom(...'abcdefgh'), label: fc.constantFrom('dog', 'rain', null) });
  fc.assert(
    fc.property(fc.array(item, { minLength: 1, maxLength: 40 }), fc.integer(), (items, seed) => {
      const folds = makeFolds(items, 5, seeded(seed));
      expect(folds.flatMap((fold) => fold.test).sort((a, b) => a - b)).toEqual([...items.keys()]);
      for (const fold of folds) {
        const tested = new Set(fold.test.map((index) => items[index].group));
        expect(tested.size).toBeGreaterThan(0);
        expect(fold.train).toEqual([...items.keys()].filter((index) => !tested.has(items[index].group)));
      }
    }),
  );
});

test('five examples of each label go one to a fold', () => {
  const items = Array.from({ length: 15 }, (_, index) => ({ group: `${index}`, label: 'abc'[index % 3] }));
  for (const fold of makeFolds(items, 5, seeded(1))) {
    expect(fold.test.map((index) => items[index].label).sort()).toEqual(['a', 'b', 'c']);
  }
});

test('normal numbers have mean zero and variance one', () => {
  const random = seeded(0);
  const values = Array.from({ length: 20_000 }, () => normal(random));
  expect(values.reduce((sum, value) => sum + value) / values.length).toBeCloseTo(0, 1);
  expect(values.reduce((sum, value) => sum + value ** 2, 0) / values.length).toBeCloseTo(1, 1);
});
