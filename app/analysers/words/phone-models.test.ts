import { expect, test } from 'vitest';
import { normal, seeded } from '../../learning/random.ts';
import { fitPhoneModels, phonesWithin } from './phone-models.ts';

const lexicon = new Map(Object.entries({ see: ['S', 'IY'], ease: ['IY', 'S'] }));
const random = seeded(1);

function said(label, first, second) {
  const [one, other] = lexicon.get(label).map((phone) => (phone === 'S' ? 5 : -5));
  const levels = [...Array(10).fill(0), ...Array(first).fill(one), ...Array(second).fill(other), ...Array(10).fill(0)];
  return {
    features: { data: Float32Array.from(levels, (level) => level + 0.3 * normal(random)), width: 1 },
    words: [{ begin: 100_000, end: (10 + first + second) * 10_000, label }],
  };
}

test('phones are learnt from word times alone, and found where they change', () => {
  const spoken = Array.from({ length: 40 }, (_, at) => said(at % 2 ? 'see' : 'ease', 9 + (at % 3), 9 + (at % 5)));
  const models = fitPhoneModels(spoken, lexicon);
  const { features, words } = said('see', 6, 20);
  const [first, second] = phonesWithin(models, features, words[0], lexicon);
  expect([first.label, first.begin, second.label, second.end]).toEqual(['S', 100_000, 'IY', 360_000]);
  expect(Math.abs(first.end - 160_000)).toBeLessThanOrEqual(10_000);
});
