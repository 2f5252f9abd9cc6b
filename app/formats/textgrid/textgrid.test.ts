import fc from 'fast-check';
import { expect, test } from 'vitest';
import { awkwardTracks, contents } from '../tracks.fixture.ts';
import { textGrid } from './textgrid.ts';

const SHORT = `File type = "ooTextFile"
Object class = "TextGrid"

-1 5 <exists> 3 ! three "tiers"
"IntervalTier" "a" -1 5 4
-1 0.5 "say ""hi""
twice"
0.5 2 ""
2 3 ""
3 5 " "
"TextTier" "a" -1 5 1
1.25 "H*"
"TextTier" "" -1 5 0
`;

const tracksOf = (text) => textGrid.read(text, 'x.TextGrid').recordings[0].tracks;
const write = (tracks) => textGrid.write([{ id: 'x', tracks }]);

test('the short form is read, with any line ends and decimal commas', () => {
  const expected = [
    ['a', ['0 500000 say "hi"\ntwice', '3000000 5000000 ']],
    ['a-2', ['1250000 1250000 H*']],
    ['tier-3', []],
  ];
  expect(contents(tracksOf(SHORT))).toEqual(expected);
  expect(contents(tracksOf(SHORT.replaceAll('\n', '\r\n').replaceAll('.', ',')))).toEqual(expected);
});

test('negative times, equal names, empty point tiers and boundaries between gaps are exported as they were', () => {
  const { text } = write(tracksOf(SHORT));
  expect(tracksOf(text)).toEqual(tracksOf(SHORT));
  expect(text.match(/name = .*|size = \d|TextTier/g).join()).toBe(
    'size = 3,name = "a" ,size = 4,TextTier,name = "a" ,size = 1,TextTier,name = "" ,size = 0',
  );
  expect(text).toMatch(/xmin = -1 \s+xmax = 0.5 /);
});

test('speakers who overlap get a tier each', () => {
  const segments = [
    { begin: 0, end: 2e6, label: 'Ana' },
    { begin: 1e6, end: 3e6, label: 'Ben' },
  ];
  const { text, notes } = write([{ name: 'voices', role: 'voices', segments }]);
  expect(text.match(/name = .*"/g)).toEqual(['name = "voices // Ana"', 'name = "voices // Ben"']);
  expect(notes).toEqual([expect.stringContaining('"voices" is written as 2 tiers')]);
});

test('any tracks come back as they were', () => {
  const property = fc.property(awkwardTracks(1, /[\r\0]/), (tracks) => {
    expect(contents(tracksOf(write(tracks).text))).toEqual(contents(tracks));
  });
  fc.assert(property, { numRuns: 1000 });
});

test.each([
  ['0.5 2 ""', '2 0.5 ""', 'line 8: interval 2 of tier 1 ends before it begins'],
  ['0.5 2 ""', '0.5 ""', 'line 8: the end time of interval 2 of tier 1 should be here, not a text'],
  ['"H*"', '"H"x"', 'line 12: the text of point 1 of tier 2 lacks its closing quote'],
  ['<exists> 3', '<exists> 4', 'line 13: the file ends before the class of tier 4'],
  ['<exists> 3', '<exists> 2', 'line 13: the file has more tiers or intervals than its sizes say'],
  ['"TextGrid"', '"Pitch 1"', 'line 2: this is a Pitch 1, not a TextGrid'],
])('%s as %s is refused', (good, bad, message) => {
  expect(() => tracksOf(SHORT.replace(good, bad))).toThrow(`x.TextGrid, ${message}`);
});
