import fc from 'fast-check';
import { expect, test } from 'vitest';
import { patchesOf, samplesOf } from '../../annotation/curve.ts';
import { chooseFor } from '../choose.ts';
import { readText, writerFor } from '../formats.ts';

/** Each curve as "name axis step: values", with a dot where there is none. */
function read(text, file = 'a.csv', format?) {
  return readText(text, file, format).recordings.flatMap(({ tracks }) =>
    tracks.map(({ name, curve, pieces }) => {
      const values = Array.from(samplesOf(pieces), (value) => (Number.isNaN(value) ? '.' : value));
      return `${name} ${curve.axis} ${curve.step / 1e6}: ${values.join(' ')}`;
    }),
  );
}

test.each([
  ['clean', 'time,valence,arousal\n0,-0.5,0\n0.5,0.25,\n1,1,-1\n'],
  ['with semicolons and decimal commas', 'Time;Valence;Arousal\r\n0;-0,5;0\r\n0,5;0,25;NA\r\n1;1;-1\r\n;;\r\n'],
  ['by pandas', ',timestamp,valence,arousal\n0,0.0,-0.5,0.0\n1,0.5,0.25,nan\n2,1.0,1.0,-1.0\n'],
  ['by R', '"","t","valence","arousal"\n"1",0,-0.5,0\n"2",0.5,0.25,NA\n"3",1,1,-1\n'],
  ['under a title, in milliseconds', 'Study 2\n\nTime (ms)\tValence\tArousal\n0\t−0.5\t0\n500\t+.25\t-\n1000\t1\t-1\n'],
  ['with a row of units', 'time,valence,arousal\nms,,\n0,-0.5,0\n500,0.25,\n1000,1,-1\n'],
  ['with clock times, out of order', 'timecode,valence,arousal\n0:00:01,1,-1\n0:00:00,-0.5,0\n0:00:00.5,0.25,\n'],
  ['as spans', "begin,end,valence,arousal\n0,0.5,'-0.5,0\n0.5,1,0.25,\n1,1.5,1,-1\n"],
])('a table saved %s', (_, text) => {
  expect(read(text)).toEqual(['valence valence 0.5: -0.5 0.25 1', 'arousal arousal 0.5: 0 . -1']);
});

test('annotators are told apart by row or by column, and the axis may be in a column or the path', () => {
  const expected = ['arousal-Ana arousal 1: 0.1 0.2', 'arousal-Ben arousal 1: 0.3 0.4'];
  expect(read('rater,time,arousal\nAna,0,.1\nBen,0,.3\nAna,1,.2\nBen,1,.4')).toEqual(expected);
  expect(read('time,arousal_Ana,Ben arousal,arousal_std\n0,.1,.3,9\n1,.2,.4,9')).toEqual(expected);
  expect(read('time;Ana ;Ben \n0;.1;.3\n1;.2;.4', 'ratings/arousal/P16.csv')).toEqual(expected);
  expect(
    read('time,dimension,coder,value\n0,arousal,Ana,.1\n1,arousal,Ana,.2\n0,arousal,Ben,.3\n1,arousal,Ben,.4'),
  ).toEqual(expected);
});

test('uneven times are joined, but not across a pause', () => {
  const text = 'time,value\n0.05,0\n0.25,0.4\n0.38,0.4\n0.5,1\n1.2,0.5\n';
  expect(read(text)).toEqual(['curve undefined 0.1: . 0.1 0.3 0.4 0.5 1 . . . . . . 0.5']);
});

test('ratings keep their values, and the message names the scale that they are taken to be on', () => {
  const { recordings, notes } = readText('time,valence,arousal\n0,2,3\n1,4,8\n', 'a.csv');
  expect(recordings[0].tracks.map(({ curve }) => curve.range.join())).toEqual(['1,9', '1,9']);
  expect(notes).toEqual(['The ratings in a.csv are taken to be on a scale from 1 to 9.']);
});

test.each([
  ['time,valence\n0,0.5\n1,high\n', 'a.csv, line 3: "high" is not a number, such as 0.25.'],
  ['time,valence\n0,0,5\n1,0,25\n', 'a.csv, line 2: there are 3 cells, and the header has 2.'],
  ['time,valence\n0,0.5\n40,0.5\n80,1\n', 'may be seconds or milliseconds'],
  ['time,valence\n1700000000.1,0\n1700000000.2,0\n', 'count its times from the start of the recording'],
  ['time,valence\n0,0\n1,0\n0,1\n1,1\n', 'tell them apart in a column named "annotator"'],
])('%j is refused', (text, message) => expect(() => readText(text, 'a.csv')).toThrow(message));

test('tables of segments stay segments', () => {
  for (const text of ['begin,end,value\n0,1,2\n', 'begin,end,label,valence\n0,1,Ana,1\n', 'words\t0.5\t1.5\ttime\n']) {
    expect(readText(text, 'a.csv').recordings[0].tracks[0].segments).toHaveLength(1);
  }
  expect(read('begin,end,label,valence\n0,0.2,Ana,1\n', 'a.csv', 'curves')).toEqual(['valence valence 0.1: 1 1']);
});

const curve = (name, axis, values, step = 100_000) => ({
  name,
  segments: [],
  curve: { step, values: [], ...(axis && { range: [-1, 1], axis }) },
  pieces: patchesOf([...values.entries()].filter(([, value]) => value !== null)),
});

test.each(['csv', 'tsv', 'curves', 'json'])('%s gives back exactly the curves that were written', (id) => {
  const values = (min) =>
    fc
      .array(fc.option(fc.double({ min, max: 1, noNaN: true }).map((each) => each + 0)), {
        maxLength: 120,
        size: 'max',
      })
      .map((all) => [...all, 1]);
  const whose = fc.constantFrom('', '-Ana', '-2', '-=1+1', '-a, "b"');
  fc.assert(
    fc.property(whose, values(-1), values(-1), values(0), (suffix, valence, arousal, plain) => {
      const tracks = [
        curve(`valence${suffix}`, 'valence', valence),
        curve(`arousal${suffix}`, 'arousal', arousal),
        curve('saliency', null, plain, 40_000),
      ];
      const format = writerFor('', id);
      const { text } = format.write([{ id: 'film', tracks }], '');
      expect(readText(text, `a.${format.extensions[0]}`).recordings).toEqual([{ id: 'film', tracks }]);
    }),
  );
});

test('a CSV starts with the usual columns, keeps numbers as numbers, and lays drawing over a machine’s values', () => {
  const found = curve('valence', 'valence', [null, -1]);
  found.curve.values = [-0.5, 0];
  expect(writerFor('a.csv').write([{ id: 'film', tracks: [found] }], '').text).toBe(
    'recording,track,begin,end,label,valence\nfilm,valence,0.000,0.100,,-0.5\nfilm,valence,0.100,0.200,,-1\n',
  );
});

test('an export says when it leaves curves out, and refuses a format that has no place for one', () => {
  const voices = { name: 'voices', role: 'voices', segments: [{ begin: 0, end: 1, label: 'Ana' }] };
  const all = [{ id: 'film', tracks: [voices, curve('valence', 'valence', [1])] }];
  const choose = (id, track?) => chooseFor(writerFor('', id), all, track, 'p');
  const names = (id) => choose(id).recordings[0].tracks.map(({ name }) => name);
  expect(['csv', 'eaf', 'curves', 'json'].map(names)).toEqual([
    ['voices'],
    ['voices'],
    ['valence'],
    ['voices', 'valence'],
  ]);
  expect(choose('csv').notes).toEqual([expect.stringContaining('The curves valence are left out')]);
  expect(() => choose('rttm', 'valence')).toThrow('RTTM cannot hold a curve');
});
