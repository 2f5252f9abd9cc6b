import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../../../learning/random.ts';
import { pickColumns } from '../../../signal/rows.ts';
import { energiesOf, stepPowers } from './energies.ts';
import { allFeatures, chosenFeatures, featureCount } from './features.ts';
import { hear } from './hear.ts';

const random = seeded(1);
const noise = Float32Array.from({ length: 24_000 }, () => random() - 0.5);
const { measures } = hear(energiesOf(noise));

test('a step has the mean square of its samples', () => {
  for (const power of stepPowers(energiesOf(noise))) expect(power * 12).toBeCloseTo(1, 0.5);
});

test('only the level depends on the gain', () => {
  const quiet = hear(energiesOf(noise.map((sample) => sample / 16))).measures;
  const moved = quiet.data.map((value, at) => value + (at % quiet.width === 0 ? Math.log(256) : 0) - measures.data[at]);
  expect(Math.max(...moved.map(Math.abs))).toBeLessThan(0.01);
});

test('chosen features are those columns of them all', () => {
  const feature = fc.nat(featureCount(measures.width) - 1);
  const all = allFeatures(measures);
  fc.assert(
    fc.property(fc.uniqueArray(feature, { minLength: 1 }), (some) => {
      const chosen = some.toSorted((first, second) => first - second);
      expect(chosenFeatures(measures, chosen)).toEqual(pickColumns(all, chosen));
    }),
    { seed: 1, numRuns: 30 },
  );
});
