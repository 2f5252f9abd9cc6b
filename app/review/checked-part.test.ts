import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkedPart } from './checked-part.ts';

test('is what a second-by-second reading of the rule gives', () => {
  const segment = fc.record({ begin: fc.nat(40), length: fc.integer({ min: 1, max: 8 }), checked: fc.boolean() });
  fc.assert(
    fc.property(fc.array(segment, { maxLength: 10 }), (given) => {
      const covers = (checked, second) =>
        given.some((each) => each.checked === checked && each.begin <= second && second < each.begin + each.length);
      const isPause = (second) =>
        [
          [-1, 1],
          [-2, 1],
          [-1, 2],
        ].some((sides) => sides.every((by) => covers(true, second + by)));
      const part = checkedPart(
        given.map(({ begin, length, checked }) => ({ begin: begin * 1e6, end: (begin + length) * 1e6, checked })),
      );
      for (let second = 0; second < 50; second++) {
        const isIn = part.some(({ begin, end }) => begin <= second * 1e6 && second * 1e6 < end);
        expect(isIn).toBe((covers(true, second) || isPause(second)) && !covers(false, second));
      }
    }),
  );
});
