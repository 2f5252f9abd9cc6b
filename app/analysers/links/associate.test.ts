import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { entriesOf } from '../../formats/entries.ts';
import { readText } from '../../formats/formats.ts';
import { associate } from './associate.ts';
import { findPeople } from './find-people.ts';
import { indexOf, intersection } from './intersection.ts';

/** One character for each ten seconds, and one string for each layer. A dot is nobody. */
const index = (...layers) =>
  layers.flatMap((layer) =>
    [...layer].flatMap((label, n) => (label === '.' ? [] : { begin: n * 10e6, end: (n + 1) * 10e6, label })),
  );
const linksOf = (...args) => associate(...args).links.map(({ voice, face }) => voice + face);

// m = [3 1; 2 4], so ma = [3/4 1/4; 1/3 2/3] and mv = [3/5 1/5; 2/5 4/5].
test.each([
  ['max', [3 / 4, 1 / 4, 2 / 5, 4 / 5]],
  ['mean', [27 / 40, 9 / 40, 11 / 30, 11 / 15]],
  ['product', [9 / 20, 1 / 20, 2 / 15, 8 / 15]],
])('fusion by %s agrees with the matrix worked out on paper', (operator, expected) => {
  const { voices, faces, fusion } = associate(index('aaaabbbbbbb.'), index('XXXYXXYYYY.X'), { operator });
  expect([voices, faces]).toEqual([
    ['a', 'b'],
    ['X', 'Y'],
  ]);
  expect(fusion.flat()).toEqual(expected.map((value) => expect.closeTo(value, 12)));
});

const indexes = (labels) =>
  fc.array(
    fc
      .tuple(fc.nat(30), fc.nat(8), fc.constantFrom(...labels))
      .map(([begin, length, label]) => ({ begin: begin * 10e6, end: (begin + length) * 10e6, label })),
  );
const shows = (segments, label, tick) =>
  segments.some((each) => each.label === label && each.begin <= tick * 10e6 && tick * 10e6 < each.end);
const ticks = [...Array(40).keys()];

test('the intersection is what counting tick by tick gives', () => {
  fc.assert(
    fc.property(indexes('abc'), indexes('XYZ'), (heard, seen) => {
      const [rows, columns] = [indexOf(heard), indexOf(seen)];
      const counted = rows.labels.map((voice) =>
        columns.labels.map(
          (face) => 10 * ticks.filter((tick) => shows(heard, voice, tick) && shows(seen, face, tick)).length,
        ),
      );
      expect(intersection(rows, columns)).toEqual(counted);
    }),
  );
});

test('every label is one person, and nobody is heard or seen twice at once', () => {
  fc.assert(
    fc.property(indexes('abcde'), indexes('VWXYZ'), (voices, faces) => {
      const { characters } = findPeople({ voices, faces, costumes: [] }).cast;
      for (const [side, segments] of Object.entries({ voices, faces })) {
        expect(characters.flatMap((each) => each[side]).sort()).toEqual(indexOf(segments).labels.toSorted());
        const twice = (each) =>
          ticks.some((tick) => each[side].filter((label) => shows(segments, label, tick)).length > 1);
        expect(characters.some(twice)).toBe(false);
      }
    }),
    { numRuns: 500 },
  );
});

test('a narrator and a silent listener stay unlinked', () => {
  expect(linksOf(index('aaaabbbbnnnnnnnn'), index('AAASBBBSAB.S..AB'))).toEqual(['aA', 'bB']);
});

test('a lone talker is linked, and an interviewer behind the camera is not', () => {
  expect(linksOf(index('aaaa'), index('AAAA'))).toEqual(['aA']);
  expect(linksOf(index('qaaaqaaaqa'), index('AAAAAAAAAA'))).toEqual(['aA']);
});

test('two people who are always shown together are not guessed at', () => {
  expect(linksOf(index('aaabbaaabb'), index('AAAAAAAAAA', 'BBBBBBBBBB'))).toEqual([]);
});

const often = (turns) => index(turns.repeat(6));

test('two outfits of one voice are merged, unless they are seen at once', () => {
  expect(linksOf(often('aaaaabbbbb'), often('XXXYYBBBBB'))).toEqual(['aX', 'aY', 'bB']);
  expect(linksOf(often('aaaaabbbbb'), [...often('XXXYYBBBBB'), ...index('...X')])).toEqual(['aX', 'bB']);
});

test('two voices of one face are merged, unless they are heard at once', () => {
  expect(linksOf(often('aaaccbbbb'), often('AAAAABBBB'))).toEqual(['aA', 'cA', 'bB']);
  expect(linksOf([...often('aaaccbbbb'), ...index('...a')], often('AAAAABBBB'))).toEqual(['aA', 'bB']);
});

test('a passer-by, shown once while someone speaks, is not merged with them', () => {
  expect(linksOf(index('aaaaabbbbbbbbb'), index('AAAPPBBBBBBBBB'))).toEqual(['aA', 'bB']);
});

test('people cover the time heard or seen, and wear the costume below their face', () => {
  const at = (x, y, segments) =>
    segments.map((each) => ({ ...each, boxes: [{ time: 0, x, y, width: 0.2, height: 0.2 }] }));
  const { segments, cast } = findPeople({
    voices: index('aaa.'),
    faces: [...at(0.1, 0.1, index('.AAA')), ...at(0.6, 0.1, index('...S'))],
    costumes: [...at(0.6, 0.3, index('...s')), ...at(0.1, 0.3, index('.xxy'))],
  });
  expect(segments.map(({ begin, end, label }) => [begin, end, label])).toEqual([
    [0, 40e6, 'person-1'],
    [30e6, 40e6, 'person-2'],
  ]);
  expect(cast.characters.map(({ costumes }) => costumes)).toEqual([['x', 'y'], ['s']]);
});

const studio = '../shared/corpus/programmes/studio';
describe.skipIf(!existsSync(`${studio}.faces.csv`))(
  'on the true indexes of studio.mpg (skipped without ../shared)',
  () => {
    const links = (options) => {
      const [heard, seen] = [`${studio}.voices.rttm`, `${studio}.faces.csv`].map((file) =>
        entriesOf(readText(readFileSync(file, 'utf8'), file).recordings),
      );
      return associate(heard, seen, options).links;
    };

    test.each([
      ['max', 1],
      ['mean', 1],
      ['product', 2],
    ])('the row maximum by %s mislinks %i of eight voices', (operator, wrong) => {
      const published = links({ operator, rowMaximum: true });
      expect(published).toHaveLength(8);
      expect(published.filter(({ voice, face }) => voice !== face)).toHaveLength(wrong);
    });

    test('at least six voices are linked rightly', () => {
      expect(links().filter(({ voice, face }) => voice === face).length).toBeGreaterThanOrEqual(6);
    });
  },
);
