import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csv } from './csv.ts';
import { entriesOf, recordingsOf } from './entries.ts';
import { readText } from './formats.ts';
import { rttm } from './rttm.ts';

const text = fc.oneof(
  fc.string({ unit: fc.constantFrom(...`a_=+-@'",; \t\r\n\u00a0é語`), maxLength: 5 }),
  fc.string({ unit: 'grapheme', maxLength: 4 }),
);
const entries = fc.array(
  fc
    .tuple(text, text, fc.nat(), fc.nat(), text)
    .map(([recording, track, begin, length, label]) => ({ recording, track, begin, end: begin + length, label })),
);

test('CSV gives back exactly what was written', () => {
  fc.assert(
    fc.property(
      entries,
      (all) => void expect(csv.read(csv.write(recordingsOf(all)).text, 'x.csv').recordings).toEqual(recordingsOf(all)),
    ),
    { numRuns: 300 },
  );
});

test('RTTM keeps times exactly, and keeps names apart', () => {
  const shape = (all) =>
    all.map(({ begin, end, label }) => [begin, end, all.findIndex((each) => each.label === label)]);
  fc.assert(
    fc.property(
      entries,
      (all) =>
        void expect(shape(entriesOf(rttm.read(rttm.write(recordingsOf(all)).text, 'x.rttm').recordings))).toEqual(
          shape(entriesOf(recordingsOf(all))),
        ),
    ),
  );
});

const entry = { recording: 'ep', track: 'voices', begin: 1_500_000, end: 2_000_001 };

test('a formula stays text in a spreadsheet', () => {
  expect(csv.write(recordingsOf([{ ...entry, label: '=1+1' }])).text).toBe(
    "recording,track,begin,end,label\nep,voices,1.500,2.000001,'=1+1\n",
  );
});

test('RTTM says which names it had to change', () => {
  expect(rttm.write(recordingsOf([{ ...entry, label: 'Ana B' }]))).toEqual({
    text: 'SPEAKER ep 1 1.500 0.500001 <NA> <NA> Ana_B <NA> <NA>\n',
    notes: ['A name in RTTM is one word, so "Ana B" is written as "Ana_B".'],
  });
});

test.each([
  ['x.csv', 'begin,end,label\n1.5,2,Ana'],
  ['x.CSV', 'Label;Begin;End\r\n\r\nAna;1,5;2\r\n;;\r\n'],
  ['x.csv', '"begin", "end", "label", note\r 1.5, 2, Ana, \r'],
  ['x.csv', 'begin\tend\tlabel\n1.5\t2\tAna\n'],
  [
    'x.rttm',
    ';; note\r\nSPKR-INFO ep 1 <NA> <NA> <NA> unknown Ana <NA>\r\nSPEAKER\tep 1  1.5 .5 <NA> <NA> Ana <NA>\r\n',
  ],
])('%s is read as people save it: %j', (file, saved) => {
  expect(entriesOf(readText(saved, file).recordings)).toMatchObject([
    { begin: 1_500_000, end: 2_000_000, label: 'Ana' },
  ]);
});

test.each([
  ['x.csv', '', /x.csv has no "begin" column/],
  ['x.csv', 'begin,end,label\n\n1,,a', /x.csv, line 3: "" is not a time/],
  ['x.csv', 'begin,end,label\n2,1,a', /line 2: the segment ends before/],
  ['x.csv', 'begin,end,label\n1,5,2,5,a', /line 2: there are 5 cells/],
  ['x.csv', 'begin,end,label\n1,2,"a', /quotation marks/],
  ['x.rttm', 'begin,end,label', /x.rttm, line 1: this is not a line of RTTM/],
  ['x.rttm', 'SPEAKER ep 1 1 -1 <NA> <NA> a <NA> <NA>', /"-1" is not a duration/],
  ['x.rttm', 'SPEAKER ep 1 1 1 <NA> <NA> Ana B <NA>', /cannot hold spaces/],
  ['x.doc', '', /must end in .*\.csv/],
])('a bad %s names its cause: %j', (file, saved, message) => {
  expect(() => entriesOf(readText(saved, file).recordings)).toThrow(message);
});
