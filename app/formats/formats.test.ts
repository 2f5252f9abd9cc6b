import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byTime } from '../annotation/time.ts';
import { entriesOf, recordingsOf } from './entries.ts';
import { readText, writerFor } from './formats.ts';

const PIECES = [
  ...`a_=+-@'",;#|&<>\\ \t\r\n\u00a0\u2060é語`,
  '=1+1',
  '-->',
  '<i>',
  '</i>',
  '<v Ana>',
  '&amp;',
  '{\\an8}',
  '\n\n',
  '2',
  'NOTE',
  'Total',
  'WEBVTT',
  '00:00:01,000 --> 00:00:02,000',
  '00:00:01.000',
];
const text = fc.oneof(
  fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 5 }),
  fc.string({ unit: 'grapheme', maxLength: 4 }),
);
const name = text.filter(Boolean);
const entriesWith = (fields, step = 1) =>
  fc.array(
    fc
      .tuple(
        fc.nat(),
        fc.nat(),
        fc.record({ recording: fc.constant(''), track: fc.constant(''), label: text, ...fields }),
      )
      .map(([begin, length, rest]) => ({ ...rest, begin: begin * step, end: (begin + length) * step })),
    { minLength: 1 },
  );

function roundTrip(id, recordings) {
  const format = writerFor('', id);
  const file = `x.${format.extensions[0]}`;
  return readText(format.write(recordings, file).text, file).recordings;
}

const holds = (arbitrary, check) =>
  fc.assert(
    fc.property(arbitrary, (value) => void check(value)),
    { numRuns: 400 },
  );
const sorted = (all) => all.toSorted(byTime);
const firstUses = (all, field) => all.map((entry) => all.findIndex((each) => each[field] === entry[field]));

test.each(['csv', 'tsv', 'json'])('%s gives back exactly what was written', (id) => {
  const confidence = fc.double({ min: 0, max: 1, noNaN: true });
  holds(entriesWith({ recording: text, track: text, note: name, confidence, checked: fc.constant(true) }), (all) =>
    expect(roundTrip(id, recordingsOf(all))).toEqual(recordingsOf(all)),
  );
});

test('Label Studio JSON gives back recordings, tracks, labels and notes', () => {
  holds(entriesWith({ recording: name, track: text, note: text }), (all) => {
    const given = recordingsOf(sorted(all));
    expect(entriesOf(roundTrip('label-studio', given))).toMatchObject(entriesOf(given));
  });
});

test.each([
  ['rttm', text],
  ['mdtm', text],
  ['audacity', fc.constant('')],
])('%s keeps times exactly, and keeps names apart', (id, recording) => {
  const shape = (all) => [
    all.map(({ begin, end }) => [begin, end]),
    firstUses(all, 'label'),
    firstUses(all, 'recording'),
  ];
  holds(entriesWith({ recording }), (all) =>
    expect(shape(entriesOf(roundTrip(id, recordingsOf(all))))).toEqual(shape(entriesOf(recordingsOf(all)))),
  );
});

test('UEM covers the time that the segments cover', () => {
  const covers = (all, time) => all.some(({ begin, end }) => begin <= time && time < end);
  holds(entriesWith({}), (all) => {
    const back = entriesOf(roundTrip('uem', recordingsOf(all)));
    const edges = all.flatMap(({ begin, end }) => [begin - 1, begin, end - 1, end]);
    expect(edges.map((time) => covers(back, time))).toEqual(edges.map((time) => covers(all, time)));
  });
});

test.each([
  ['srt', (label) => label.replace(/\r\n?/g, '\n')],
  ['vtt', (label) => label],
])('%s gives back any text', (id, kept) => {
  holds(entriesWith({}, 1000), (all) =>
    expect(entriesOf(roundTrip(id, recordingsOf(all)))).toMatchObject(
      sorted(all).map(({ begin, end, label }) => ({ begin, end, label: kept(label) })),
    ),
  );
});

test('WebVTT gives back voices and what they say', () => {
  holds(entriesWith({ track: fc.constant('voices'), label: name, note: text }, 1000), (all) =>
    expect(entriesOf(roundTrip('vtt', recordingsOf(all, 'voices')))).toEqual(
      sorted(all).map((each) => ({ ...each, note: each.note === each.label ? '' : each.note })),
    ),
  );
});

const write = (id, label) =>
  writerFor('', id).write(
    recordingsOf([{ recording: 'ep', track: 'voices', begin: 1_500_000, end: 2_000_001, label }]),
    '',
  );

test('a formula stays text in a spreadsheet', () => {
  expect(write('csv', '=1+1').text).toBe("recording,track,begin,end,label\nep,voices,1.500,2.000001,'=1+1\n");
});

test('a format says what it had to change', () => {
  expect(write('rttm', 'Ana B')).toEqual({
    text: 'SPEAKER ep 1 1.500 0.500001 <NA> <NA> Ana_B <NA> <NA>\n',
    notes: ['A name in RTTM is one word, so "Ana B" is written as "Ana_B".'],
  });
  expect(write('audacity', 'a\nb').notes).toEqual([expect.stringContaining('is written as "a b"')]);
  expect(write('srt', '<i>').notes).toEqual([expect.stringContaining('rounded'), expect.stringContaining('invisible')]);
});
