import { expect, test } from 'vitest';
import { pronounce, readPronunciations } from './pronunciations.ts';

test('words are found whatever their case and punctuation, and digits by their names', async () => {
  expect(Object.fromEntries(await pronounce(['“Blue,”', 'don’t', '7']))).toEqual({
    blue: ['B', 'L', 'UW'],
    "don't": ['D', 'OW', 'N', 'T'],
    7: ['S', 'EH', 'V', 'AH', 'N'],
  });
});

test('own pronunciations come before the dictionary', async () => {
  const own = readPronunciations('# British\r\nZ  z eh1 d\r\n\r\n');
  expect((await pronounce(['z'], own)).get('z')).toEqual(['Z', 'EH', 'D']);
});

test('unknown words and phones are named', async () => {
  await expect(pronounce(['blue', 'blorft', '__proto__x'])).rejects.toThrow(/lacks “blorft”/);
  expect(() => readPronunciations('a EY\nb B EE')).toThrow(/line 2 .* “EE” is not/);
  expect(() => readPronunciations('a')).toThrow(/has no phones/);
});
