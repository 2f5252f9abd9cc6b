import { expect, test } from 'vitest';
import { fromStir, scaleFor } from './stir.ts';

const atRest = (stir) => scaleFor(Array.from({ length: 20 }, () => ({ stir })));

test('the same motion speaks for a face that is otherwise still, and against one that never is', () => {
  expect(fromStir(0.3, atRest(0.08))).toBeGreaterThan(2 * fromStir(0.3));
  expect(fromStir(0.3)).toBeGreaterThan(0);
  expect(fromStir(0.3, atRest(0.35))).toBeLessThan(0);
});

test('a twitch of a frozen picture is not speech', () => {
  expect(fromStir(0.05, atRest(0))).toBeLessThan(-2);
});
