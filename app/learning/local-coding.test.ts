import { expect, test } from 'vitest';
import { fitDictionary, LOCALITY, localCoder, NEIGHBOURS } from './local-coding.ts';
import { normal, seeded } from './random.ts';

const rowsOf = (points) => ({ data: Float32Array.from(points.flat()), width: points[0].length });
const squared = (one, other) => one.reduce((sum, value, at) => sum + (value - other[at]) ** 2, 0);

test('the dictionary of two clouds is their means', () => {
  const points = [0, 1, 2, 3, 20, 21, 22].map((place) => [place]);
  expect([...fitDictionary(rowsOf(points), 2, seeded(1)).data].sort()).toEqual([1.5, 21]);
});

test('uses the nearest atoms, in a mix that no mix tried at random beats', () => {
  const random = seeded(2);
  const point = () => Array.from({ length: 6 }, () => normal(random));
  const [dictionary, points] = [Array.from({ length: 40 }, point), Array.from({ length: 20 }, point)];
  const codes = localCoder(rowsOf(dictionary))(rowsOf(points));
  points.forEach((target, row) => {
    const [atoms, shares] = [codes.atoms, codes.shares].map((all) => [
      ...all.subarray(row * NEIGHBOURS, (row + 1) * NEIGHBOURS),
    ]);
    const away = dictionary.map((atom) => squared(atom, target));
    expect(atoms).toEqual([...away.keys()].sort((one, other) => away[one] - away[other]).slice(0, NEIGHBOURS));
    const cost = (mix) => {
      const mixed = (of) => mix.reduce((sum, share, at) => sum + share * of(atoms[at]), 0);
      return (
        squared(
          target,
          target.map((_, column) => mixed((atom) => dictionary[atom][column])),
        ) +
        LOCALITY * mixed((atom) => away[atom])
      );
    };
    const tried = Array.from({ length: 300 }, () => {
      const raw = shares.map((share) => Math.max(0, share + 0.05 * normal(random)));
      return cost(raw.map((share) => share / raw.reduce((sum, each) => sum + each)));
    });
    expect(shares.reduce((sum, share) => sum + share)).toBeCloseTo(1, 5);
    expect(Math.min(...shares)).toBeGreaterThanOrEqual(0);
    expect(cost(shares)).toBeLessThan(Math.min(...tried) + 1e-3);
  });
});

test('identical atoms leave the code whole', () => {
  const { shares } = localCoder(rowsOf(Array(5).fill([1, 2])))(rowsOf([[0, 0]]));
  expect([...shares]).toEqual([1, 0, 0, 0, 0]);
});
