import fc from 'fast-check';
import { expect, it } from 'vitest';
import { boxAt } from '../../../annotation/box.ts';
import { simplify } from './simplify.ts';

const keysAt = (places) => places.map((x, time) => ({ time, x, y: 0.2, width: 0.1, height: 0.1 }));

it('keeps only the corners of straight movement', () => {
  expect(simplify(keysAt([0, 0.1, 0.2, 0.3, 0.3, 0.3])).map(({ time }) => time)).toEqual([0, 3, 5]);
});

it('stays close to every box that it drops', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 30 }), { minLength: 1, maxLength: 60 }), (places) => {
      const keys = keysAt(places.map((place) => place / 1000));
      const kept = simplify(keys);
      for (const key of keys) expect(Math.abs(boxAt(kept, key.time).x - key.x)).toBeLessThan(0.07 * key.width);
    }),
  );
});
