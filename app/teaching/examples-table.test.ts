import { expect, test } from 'vitest';
import { readExamples } from './examples-table.ts';

const read = (text, learns = 'labels', choice = {}) => readExamples(text, 'x.csv', learns, choice);
const brief = (...args) =>
  read(...args).rows.map(({ media, begin, end, says }) => [media, begin / 1e6, end / 1e6, says]);

test.each([
  ['as the manual has it', 'media,begin,end,label\na.wav,1.5,2,dog\nb.wav,,,rain\n'],
  ['by a German spreadsheet', 'sep=;\r\nMedia;Begin;End;Label;;\r\na.wav;1,5;2;dog;;\r\nb.wav;;;rain;;\r\n;;;;;\r\n'],
  [
    'with other names, in another order',
    'Class\tFile name\tStart (ms)\tDuration (ms)\ndog\ta.wav\t1500\t500\nrain\tb.wav\n',
  ],
  ['by pandas, under a title', 'My sounds\n,path,onset,offset,event\n0,a.wav,0:01.5,0:02, dog \n1,b.wav,0,0,rain\n'],
])('a table saved %s gives the same examples', (_, text) => {
  expect(brief(text)).toEqual([
    ['a.wav', 1.5, 2, 'dog'],
    ['b.wav', 0, Infinity, 'rain'],
  ]);
});

test('times may be left out, wholly or on one side', () => {
  expect(brief('image,label\ncat.png,cat')).toEqual([['cat.png', 0, Infinity, 'cat']]);
  expect(brief('media,begin,end,label\na.wav,3,,x\na.wav,,2,(None)')).toEqual([
    ['a.wav', 3, Infinity, 'x'],
    ['a.wav', 0, 2, null],
  ]);
});

test('ratings keep their sign and decimals, and a speaker is a group unless it is the label', () => {
  const { rows } = read("media;valence;arousal;speaker\na.wav;−0,5;'-1;03", 'affect');
  expect(rows).toMatchObject([{ says: { valence: -0.5, arousal: -1 }, group: '03' }]);
  expect(read('media,speaker\na.wav,Ana').rows).toMatchObject([{ says: 'Ana', group: '' }]);
  expect(read('media,speaker,label\na.wav,Ana,cough').rows).toMatchObject([{ says: 'cough', group: 'Ana' }]);
});

test('an export teaches only its checked rows of one track, and says so', () => {
  const text =
    'recording,track,begin,end,label,checked\na,ev,0,1,x,true\na,ev,1,2,y,false\na,ev,2,3,,true\na,b,0,1,z,true';
  expect(() => read(text)).toThrow('x.csv has several tracks: choose among ev, b with --track.');
  expect(read(text, 'labels', { track: 'ev' })).toMatchObject({
    track: 'ev',
    rows: [{ says: 'x' }],
    notes: [expect.stringMatching(/not checked.*: 3\.$/), expect.stringMatching(/no label.*: 4\.$/)],
  });
  expect(read(text, 'labels', { track: 'ev', unchecked: true }).rows).toHaveLength(2);
});

test.each([
  ['', 'labels', 'x.csv has no header'],
  ['begin,end,label\n0,1,x', 'labels', 'x.csv has no "media" column'],
  ['media,begin,end,label\na.wav,0,1,x', 'affect', 'x.csv has no "valence" column'],
  ['media,begin,end,label\na.wav,2,1,x', 'labels', 'line 2: the segment ends before it begins'],
  ['media,begin,end,label\na.wav,2,0,x', 'labels', 'line 2: the segment ends before it begins'],
  ['media,begin,end,label\n,0,1,x', 'labels', 'line 2: it names no media file'],
  ['media,begin,end,label\na.wav,0,1,5,x', 'labels', 'line 2: there are 5 cells'],
  ['media,valence,arousal\na.wav,0.5,', 'affect', 'line 2: "" is not a rating'],
])('%j is refused with its cause', (text, learns, cause) => expect(() => read(text, learns)).toThrow(cause));
