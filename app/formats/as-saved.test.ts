import { expect, test } from 'vitest';
import { entriesOf } from './entries.ts';
import { readText } from './formats.ts';

const read = (file, saved) => entriesOf(readText(saved, file).recordings);
const task = (...result) =>
  JSON.stringify([{ data: { audio: '/data/upload/1/0a1b2c3d-ep.wav' }, annotations: [{ result }] }]);

test.each([
  ['x.csv', 'begin,end,label\n1.5,2,Ana'],
  ['x.CSV', 'Label;Begin;End\r\n\r\nAna;1,5;2\r\n;;\r\n'],
  ['x.csv', '"begin", "end", "label", note\r 1.5, 2, Ana, \r'],
  ['x.csv', 'sep=;\nEpisode 1, "final\n\nStart time (s);End_Time;Speaker\n0:00:01,5;00:02;Ana\nTotal;;\n'],
  ['x.csv', 'start_ms,duration_ms,name\n1500,500,Ana\n# checked\n'],
  ['x.csv', 'Début;Fin;Qui\n1,500;2,000;Ana\n'],
  ['x.csv', '1.5,2,Ana\n'],
  ['x.csv', 'begin,end,label\nms,ms,-\n1500,２０００,Ana\n'],
  ['x.txt', '#file:///a.wav -- offset: 0\n\ntier\t1.5\t2.0\tAna\n'],
  ['x.tsv', 'start\tend\ttext\n1500\t2000\tAna\n'],
  ['x.txt', 'begin\tend\tlabel\n1.5\t2\tAna\n'],
  ['x.txt', 'tier\t\t00:00:01.500\t1.5\t00:00:02.000\t2.0\t00:00:00.500\t0.5\tAna\n'],
  ['x.txt', 'Begin Time - msec\tEnd Time - msec\tone\ttwo\n1500\t2000\t\tAna\n'],
  ['x.txt', '1,5\t2\tAna\n\\\t100\t200\n'],
  [
    'x.rttm',
    ';; note\r\nSPKR-INFO ep 1 <NA> <NA> <NA> unknown Ana <NA>\r\nSPEAKER\tep 1  1.5 .5 <NA> <NA> Ana <NA>\r\n',
  ],
  ['x.mdtm', 'ep 1 1.5 0.5 speaker NA female Ana'],
  ['x.seg', ';; cluster\nep 1 150 50 F S U Ana [ score = 1 ]'],
  ['x.srt', '1\r\n\r\n0:00:01.5 -> 0:00:02,000\r\n\r\n<i>Ana</i>\r\n'],
  ['x.vtt', 'WEBVTT\n\nNOTE 00:01 --> 00:02\n\nfirst\n00:01.500 --> 00:02.000 line:0\n<v.loud Ana>Hi</v>\n\nNOTE end'],
  ['x.json', task({ from_name: 'who', value: { start: 1.5, end: 2, labels: ['Ana'] } })],
  ['x.json', '[{"audio": "ep.wav", "who": [{"start": 1.5, "end": 2, "labels": ["Ana"]}]}]'],
])('%s is read as people save it: %j', (file, saved) => {
  expect(read(file, saved)).toMatchObject([{ begin: 1_500_000, end: 2_000_000, label: 'Ana' }]);
});

test('a thousands separator is told by the rest of the file', () => {
  expect(read('x.csv', 'begin,end,label\n"1,200","1,234.5",a')).toMatchObject([{ begin: 1200e6, end: 1234.5e6 }]);
});

test('a quotation that runs over rows of a TSV does not join them, and a total is no segment', () => {
  const saved = 'label\tbegin\tend\n"Yes\t1\t2\nand no"\t3\t4\nTotal\t4\t6\n';
  expect(read('x.tsv', saved).map(({ label }) => label)).toEqual(['"Yes', 'and no"']);
});

test('a cue of two voices is a turn for each, and a number can be a subtitle', () => {
  expect(read('x.vtt', 'WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ana>Yes\n<v Ben>Q&amp;A')).toMatchObject([
    { label: 'Ana', note: 'Yes' },
    { label: 'Ben', note: 'Q&A' },
  ]);
  const cue = '00:00:01,000 --> 00:00:02,000\n42\n\n';
  expect(read('x.srt', cue + cue).map(({ label }) => label)).toEqual(['42', '42']);
});

test("Label Studio's regions keep their transcripts and their boxes", () => {
  const times = { start: 1, end: 2 };
  const key = (time, enabled) => ({ time, enabled, x: 50, y: 25, width: -25, height: 50 });
  const saved = task(
    { id: 'a', from_name: 'who', value: { ...times, labels: ['Ana'] } },
    { id: 'a', from_name: 'words', value: { ...times, text: ['Hello'] } },
    { id: 'b', from_name: 'box', value: { labels: ['Ben'], sequence: [key(1, true), key(3, false)] } },
  );
  const box = { x: 0.25, y: 0.25, width: 0.25, height: 0.5 };
  expect(readText(saved, 'x.json').recordings[0].media).toEqual({ path: 'ep.wav' });
  expect(read('x.json', saved)).toMatchObject([
    { track: 'who', label: 'Ana', note: 'Hello', checked: true },
    { track: 'box', begin: 1e6, end: 3e6, boxes: [box, box] },
  ]);
});

test.each([
  ['x.csv', '', /x.csv is empty/],
  ['x.csv', 'a,b,c', /x.csv has no "begin" column/],
  ['x.csv', 'begin,end,label\n\n1,,a', /x.csv, line 3: "" is not a time/],
  ['x.csv', 'begin,end,label\r\n1,2,"a\r\nb"\r\n2,1,a', /line 4: the segment ends before/],
  ['x.csv', 'begin,end,label\n#DIV/0!,2,a', /line 2: "#DIV\/0!" is not a time/],
  ['x.csv', 'begin,end,label\n1,5,2,5,a', /line 2: there are 5 cells/],
  ['x.csv', 'begin,end,label\n1,2,"a\n3,4,b\n', /line 2: its quotation marks/],
  ['x.csv', 'begin,end,label\n1,"1,234",a', /line 2: "1,234" may be in thousands/],
  ['x.csv', 'begin,end,label\n1500,62000,a', /line 2: "62000" may be seconds or milliseconds/],
  ['x.csv', 'begin,end,label\n00:00:01:12,00:00:02:00,a', /line 2: "00:00:01:12" counts frames/],
  ['x.csv', 'begin,end,label,label\n1,2,a,b', /line 1: two columns are named "label"/],
  ['x.csv', 'begin,end,this,that\n1,2,a,b', /line 1: no column is named "label"/],
  ['x.rttm', 'begin,end,label', /x.rttm, line 1: this is not a line of RTTM/],
  ['x.rttm', 'SPEAKER ep 1 1 -1 <NA> <NA> a <NA> <NA>', /"-1" is not a duration/],
  ['x.rttm', 'SPEAKER ep 1 1 1 <NA> <NA> Ana B <NA>', /cannot hold spaces/],
  ['x.srt', '1\n00:00:01,000 --> 00:00:02,000\na\n\n2\n00:00:03,000 --> 00:0', /line 6: /],
  ['x.srt', '1\n00:00:01,000 --> 00:00:02,000\na\n\n2\nb', /line 5: cue 2 has no times/],
  ['x.vtt', 'Dear Ana', /x.vtt is not WebVTT/],
  ['x.json', '[\n{"data": {}},\n{"data": oops}]', /x.json, line 3: this is not valid JSON/],
  ['x.json', '['.repeat(101), /deeper than the limit of 100/],
  ['x.json', '{"name": "something else"}', /neither Castline JSON nor/],
  ['x.json', '{"format": "castline", "version": 2}', /a later Castline/],
  ['x.json', '{"format": "castline", "version": 1, "recordings": [{"id": 1}]}', /at recordings\[0\].id/],
  ['x.doc', '', /must end in .*\.csv/],
])('a bad %s names its cause: %j', (file, saved, message) => {
  expect(() => read(file, saved)).toThrow(message);
});
