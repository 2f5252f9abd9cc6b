import { expect, test } from 'vitest';
import { totalLength } from '../annotation/time.ts';
import { grouped } from './groups.ts';
import { NOTHING_KNOWN } from './lesson.ts';

const file = (labels, group = '') => ({
  ...NOTHING_KNOWN,
  examples: [...labels].map((label, at) => ({ begin: at * 1e6, end: (at + 1) * 1e6, label, group })),
});
const groupsOf = (files, list = 'examples') => files.flatMap((each) => each[list].map(({ group }) => group));

test.each([
  ['group', [file('ab', 'Ana'), file('ab', 'Ana'), file('ab', 'Ben'), file('ab', 'Ben')], 2],
  ['file', [file('ab', 'Ana'), file('ab', 'Ana'), file('ab', 'Ana')], 3],
  ['file', [file('aab'), file('abb')], 2],
  ['example', [file('aaa'), file('bbb')], 6],
  ['example', [file('aaabbb'), file('ab')], 8],
])('the fairest grouping that leaves each label examples is by %s', (grouping, files, count) => {
  const result = grouped(files);
  expect([result.grouping, new Set(groupsOf(result.files)).size]).toEqual([grouping, count]);
});

test('examples that overlap are held out together', () => {
  const { examples } = file('abc');
  const [first, second, third] = groupsOf(
    grouped([{ ...NOTHING_KNOWN, examples: examples.with(0, { ...examples[0], end: 1.5e6 }) }]).files,
  );
  expect([first === second, second === third]).toEqual([true, false]);
});

test('one stretch of background is shared among the folds, and none of it is lost', () => {
  const { files } = grouped([{ ...file('aaa'), background: [{ begin: 10e6, end: 20e6, group: '' }] }]);
  expect([new Set(groupsOf(files, 'background')).size, totalLength(files[0].background)]).toEqual([5, 10e6]);
});
