import { expect, test } from 'vitest';
import { courseOf } from './course.ts';
import { hear } from './hearing.ts';
import { STEP } from './passage.ts';
import { pronounce } from './pronunciations.ts';
import { sentencesOf } from './sentences.ts';
import { talk } from './talk.fixture.ts';
import { PAUSE } from './vocabulary.ts';

test('a sound just before a sentence stays out of its first word', async () => {
  const { samples, duration, words } = talk(8, 1);
  const examples = words.map((word, at) => (at % 2 ? word : { ...word, begin: word.begin + 45_000 }));
  async function* chunks() {
    yield samples;
  }
  const senses = { energies: await hear({ duration, samples: chunks }), mouths: null };
  const lexicon = await pronounce(words.map(({ label }) => label));
  const { sentences } = courseOf(sentencesOf({ name: 'talk', duration, examples }, senses), lexicon);
  expect(sentences).toHaveLength(8);
  for (const { states, words: said } of sentences) {
    const begin = STEP * states.findIndex((state) => state !== PAUSE);
    expect(Math.abs(begin - said[0].begin)).toBeLessThanOrEqual(STEP / 2);
  }
});
